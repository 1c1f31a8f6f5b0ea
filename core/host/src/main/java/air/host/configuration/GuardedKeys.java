package air.host.configuration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** The settings that a schema marks with {@code needs_trust}: they choose what is run, checked or contacted. */
final class GuardedKeys {

    private static final String MARK = "needs_trust";

    private final JsonNode root;
    private final List<String> removed = new ArrayList<>();

    private GuardedKeys(JsonNode root) {
        this.root = root;
    }

    /** Takes them out of a section, and gives their names. */
    static List<String> remove(JsonNode section, JsonNode schema, String name) {
        var keys = new GuardedKeys(schema);
        if (section instanceof ObjectNode object) {
            keys.removeFrom(object, schema, name);
        }
        return keys.removed;
    }

    private void removeFrom(ObjectNode object, JsonNode schema, String path) {
        // A mark that stands anywhere but on a property cannot be told to one key, so it covers them all.
        boolean all = holdsMark(
                schema instanceof ObjectNode keywords
                        ? keywords.deepCopy().remove(List.of("properties", "additionalProperties", "definitions"))
                        : schema);
        for (var entry : List.copyOf(object.properties())) {
            JsonNode declared = schema.path("properties").path(entry.getKey());
            JsonNode rule = declared.isMissingNode() ? schema.path("additionalProperties") : declared;
            String key = path + "." + entry.getKey();
            if (!all && entry.getValue() instanceof ObjectNode nested && !rule.has(MARK)) {
                removeFrom(nested, rule, key);
            } else if (all || holdsMark(rule)) {
                object.remove(entry.getKey());
                removed.add(key);
            }
        }
    }

    private boolean holdsMark(JsonNode schema) {
        return isMarked(schema) || (schema.findValue("$ref") != null && isMarked(root.path("definitions")));
    }

    private static boolean isMarked(JsonNode schema) {
        return schema.findValues(MARK).stream().anyMatch(JsonNode::asBoolean);
    }
}
