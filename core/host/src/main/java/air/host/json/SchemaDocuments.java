package air.host.json;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Operations on the text of JSON Schemas, which tell a keyword from a property that only bears its name. */
public final class SchemaDocuments {

    public static final String DRAFT_7 = "http://json-schema.org/draft-07/schema#";

    private static final String SHARED_PREFIX = "air:";
    private static final Set<String> ANNOTATIONS =
            Set.of("$schema", "$comment", "title", "description", "examples", "default", "deprecated");
    private static final Set<String> LATER_KEYWORDS = Set.of(
            "prefixItems",
            "unevaluatedProperties",
            "unevaluatedItems",
            "dependentRequired",
            "dependentSchemas",
            "minContains",
            "maxContains",
            "$anchor",
            "$dynamicAnchor",
            "$dynamicRef",
            "$recursiveAnchor",
            "$recursiveRef");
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

    /** What the validator would pass over in silence, or could not resolve. */
    public static List<String> unsupportedParts(JsonNode schema) {
        var found = new ArrayList<String>();
        forEachSchema(schema, part -> {
            part.fieldNames().forEachRemaining(keyword -> {
                if (LATER_KEYWORDS.contains(keyword)) {
                    found.add("\"" + keyword + "\" is not a keyword of JSON Schema draft 7");
                }
            });
            String reference = part.path("$ref").asText("#");
            if (!reference.startsWith("#")) {
                found.add("$ref points to " + reference + ", and nothing is fetched; copy it under \"definitions\"");
            }
            String dialect = part.path("$schema").asText(DRAFT_7);
            if (!dialect.contains("draft-07")) {
                found.add("$schema is " + dialect + ", but must be draft 7");
            }
        });
        return found;
    }

    private static JsonNode shared(String reference) {
        String name = reference.substring(SHARED_PREFIX.length());
        if (!name.matches("[a-z_]+") || SchemaDocuments.class.getResource(name + ".json") == null) {
            throw new AirException(ErrorKinds.VALIDATION, "there is no shared definition " + reference);
        }
        return Json.resource(SchemaDocuments.class, name + ".json");
    }

    private static void forEachSchema(JsonNode node, Consumer<ObjectNode> visitor) {
        if (node.isArray()) {
            node.forEach(item -> forEachSchema(item, visitor));
        } else if (node instanceof ObjectNode schema) {
            visitor.accept(schema);
            for (var keyword : schema.properties()) {
                if (HOLD_SCHEMAS_BY_NAME.contains(keyword.getKey())) {
                    keyword.getValue().forEach(part -> forEachSchema(part, visitor));
                } else if (HOLD_SCHEMAS.contains(keyword.getKey())) {
                    forEachSchema(keyword.getValue(), visitor);
                }
            }
        }
    }
}
