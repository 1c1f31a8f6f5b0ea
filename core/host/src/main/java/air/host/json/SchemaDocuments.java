package air.host.json;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Operations on the text of JSON Schemas, which tell a keyword from a property that only bears its name. */
public final class SchemaDocuments {

    public static final String DRAFT_7 = "http://json-schema.org/draft-07/schema#";

    public static final String SHARED_PREFIX = "air:";
    public static final Set<String> SHARED =
            Set.of("air:diagnostic", "air:entity_ref", "air:error", "air:evidence_link", "air:verification");

    private static final Set<String> ANNOTATIONS =
            Set.of("$schema", "$comment", "title", "description", "examples", "default", "deprecated");
    private static final Set<String> HOLD_SCHEMAS_BY_NAME =
            Set.of("properties", "patternProperties", "definitions", "$defs", "dependencies");
    private static final Set<String> HOLD_SCHEMAS = Set.of(
            "items",
            "additionalItems",
            "additionalProperties",
            "contains",
            "propertyNames",
            "not",
            "if",
            "then",
            "else",
            "allOf",
            "anyOf",
            "oneOf");

    private SchemaDocuments() {}

    /** A copy in which each reference such as {@code air:error} is replaced by the definition that it names. */
    public static JsonNode withSharedDefinitions(JsonNode schema) {
        JsonNode copy = schema.deepCopy();
        forEachSchema(copy, part -> {
            String reference = part.path("$ref").asText();
            if (reference.startsWith(SHARED_PREFIX)) {
                part.remove("$ref");
                shared(reference).properties().forEach(entry -> part.putIfAbsent(entry.getKey(), entry.getValue()));
            }
        });
        return copy;
    }

    /** A copy with only what decides validity, for comparing two schemas. */
    public static JsonNode withoutAnnotations(JsonNode schema) {
        JsonNode copy = schema.deepCopy();
        forEachSchema(copy, part -> part.remove(ANNOTATIONS));
        return copy;
    }

    /** A schema and all the schemas within it, by their JSON pointers. */
    public static Map<String, JsonNode> parts(JsonNode schema) {
        var parts = new LinkedHashMap<String, JsonNode>();
        forEachSchema(schema, JsonPointer.empty(), (pointer, part) -> parts.put(pointer.toString(), part));
        return parts;
    }

    private static JsonNode shared(String reference) {
        if (!SHARED.contains(reference)) {
            throw new AirException(ErrorKinds.VALIDATION, "there is no shared definition " + reference);
        }
        return Json.resource(SchemaDocuments.class, reference.substring(SHARED_PREFIX.length()) + ".json");
    }

    private static void forEachSchema(JsonNode node, Consumer<ObjectNode> visitor) {
        forEachSchema(node, JsonPointer.empty(), (pointer, part) -> visitor.accept(part));
    }

    private static void forEachSchema(JsonNode node, JsonPointer at, BiConsumer<JsonPointer, ObjectNode> visitor) {
        if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                forEachSchema(node.path(i), at.appendIndex(i), visitor);
            }
        } else if (node instanceof ObjectNode schema) {
            visitor.accept(at, schema);
            for (var keyword : schema.properties()) {
                if (HOLD_SCHEMAS_BY_NAME.contains(keyword.getKey())) {
                    JsonPointer holder = at.appendProperty(keyword.getKey());
                    keyword.getValue()
                            .forEachEntry((name, part) -> forEachSchema(part, holder.appendProperty(name), visitor));
                } else if (HOLD_SCHEMAS.contains(keyword.getKey())) {
                    forEachSchema(keyword.getValue(), at.appendProperty(keyword.getKey()), visitor);
                }
            }
        }
    }
}
