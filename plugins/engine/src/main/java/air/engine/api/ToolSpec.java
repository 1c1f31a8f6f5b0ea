package air.engine.api;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A tool, as a model is shown it.
 *
 * @param name matches {@code [A-Za-z0-9_-]{1,64}}
 * @param description what it does
 * @param inputSchema a JSON Schema of type {@code object}
 */
public record ToolSpec(String name, String description, JsonNode inputSchema) {}
