package air.spi.tools;

import com.fasterxml.jackson.databind.JsonNode;

/** An available tool, as its manifest or its source declares it. */
public interface ToolInfo {

    /** Its name. */
    String name();

    /** What it does. */
    String description();

    /** The JSON Schema of its input, which must not be changed. */
    JsonNode inputSchema();

    /** The JSON Schema of its output, which must not be changed. By default anything satisfies it. */
    JsonNode outputSchema();

    /** Whether it is meant for models, and not only for people and chains. */
    boolean isForModels();

    /** Whether it is known to change no file: it is Air's own, and may neither write nor run programs. */
    boolean isReadOnly();

    /** Whether its output is a {@code Verification}. */
    boolean verifies();
}
