package air.providers;

import air.engine.api.ToolSpec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;

/** What both APIs need of content blocks and tools. */
final class Blocks {

    private Blocks() {}

    static String type(JsonNode block) {
        return Json.text(block, "type");
    }

    static ObjectNode text(String text) {
        return Json.typed("text").put("text", text);
    }

    /**
     * A call that was received. Input that is no whole object stays text, so that the engine does not run it.
     *
     * @param finished whether the model got to the call's end: only then does no input mean no arguments
     */
    static ObjectNode toolUse(String id, String name, String input, boolean finished) {
        ObjectNode block = Json.typed("tool_use").put("id", id).put("name", name);
        JsonNode parsed = finished && input.isBlank() ? Json.object() : Json.parse(input);
        return parsed.isObject() ? block.set("input", parsed) : block.put("input", input);
    }

    static List<JsonNode> contentOf(JsonNode toolResult) {
        JsonNode content = toolResult.path("content");
        return content.isTextual()
                ? List.of(text(content.asText()))
                : content.valueStream().toList();
    }

    /** A cached prefix begins with the tools, so their order must not vary. */
    static List<ToolSpec> inOrder(List<ToolSpec> tools) {
        return tools.stream().sorted(Comparator.comparing(ToolSpec::name)).toList();
    }

    /** A tool's schema without what servers refuse at its top. The host checks calls against the whole. */
    static JsonNode schemaOf(ToolSpec tool) {
        ObjectNode schema = Json.typed("object").set("properties", Json.object());
        tool.inputSchema().forEachEntry(schema::set);
        return schema.remove(List.of("oneOf", "anyOf", "allOf", "not", "enum"));
    }
}
