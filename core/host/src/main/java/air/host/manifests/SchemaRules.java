package air.host.manifests;

import air.host.json.JsonSchema;
import air.host.json.SchemaDocuments;
import air.host.json.Spelling;
import air.host.json.Violation;
import air.spi.errors.AirException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what the validator would refuse in one of a manifest's JSON Schemas, or would pass over in silence. */
final class SchemaRules {

    private static final List<String> TYPES =
            List.of("object", "array", "string", "integer", "number", "boolean", "null");
    private static final Set<String> FOR_SETTINGS = Set.of("needs_trust", "variable");
    private static final Set<String> GROWING_SHAPES = Set.of("air:diagnostic", "air:verification");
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

    private final Shape shape = new Shape(JsonSchema.resource(SchemaRules.class, "keywords.schema.json"));
    private final List<String> keywords = shape.schema()
            .document()
            .path("properties")
            .propertyStream()
            .map(Map.Entry::getKey)
            .toList();

    /**
     * Reports a schema's mistakes, and gives it self-contained if the validator can use it.
     *
     * @param key what the manifest has it under
     */
    Optional<JsonNode> check(Spot schema, String key) {
        int before = schema.file().mistakes().size();
        var seen = new HashSet<String>();
        // A keyword that is mended may bring further schemas to light.
        for (int known = -1; known < seen.size(); ) {
            known = seen.size();
            for (String pointer : SchemaDocuments.parts(schema.node()).keySet()) {
                if (seen.add(pointer)) {
                    checkKeywords(schema.at(pointer), key.equals("config_schema"));
                }
            }
        }
        seen.forEach(pointer -> checkValues(schema.at(pointer), schema));
        if (key.equals("schema")) {
            seen.forEach(pointer -> checkFinal(schema.at(pointer).get("$ref")));
        }
        try {
            JsonNode whole = SchemaDocuments.withSharedDefinitions(schema.node());
            JsonSchema.of(whole).compile();
            return Optional.of(whole);
        } catch (AirException e) {
            if (schema.file().mistakes().size() == before) {
                schema.report(e.getMessage());
            }
            return Optional.empty();
        }
    }

    /** Draft 7 allows keywords of one's own, so an unknown one is a mistake only if it looks like a slip. */
    private void checkKeywords(Spot part, boolean ofSettings) {
        for (String key : part.keys()) {
            if (LATER_KEYWORDS.contains(key)) {
                part.get(key).reportKey(key + " is not a keyword of JSON Schema draft 7");
            } else if (FOR_SETTINGS.contains(key) && !ofSettings) {
                part.get(key).reportKey(key + " has a meaning only in config_schema");
            } else if (!keywords.contains(key) && !key.startsWith("x-")) {
                Spelling.nearest(key, keywords).ifPresent(meant -> {
                    part.get(key).reportKey("unknown keyword " + key + "; did you mean " + meant + "?");
                    part.respell(key, meant);
                });
            }
        }
    }

    private void checkValues(Spot part, Spot whole) {
        shape.check(part);
        Spot type = part.get("type");
        for (Spot name : type.isText() ? List.of(type) : type.texts()) {
            if (!TYPES.contains(name.text())) {
                name.report(
                        "there is no type " + Violation.abbreviate(name.text()) + Spelling.choices(name.text(), TYPES));
            }
        }
        if (part.get("$schema").isText() && !part.get("$schema").text().contains("draft-07")) {
            part.get("$schema").report("$schema must be draft 7: " + SchemaDocuments.DRAFT_7);
        }
        if (part.get("$ref").isText()) {
            checkReference(part.get("$ref"), whole);
        }
        if (part.get("pattern").isText()) {
            checkPattern(part.get("pattern"));
        }
        if (part.get("additionalProperties").node().equals(BooleanNode.FALSE)
                && !part.get("patternProperties").exists()) {
            part.get("required")
                    .texts()
                    .forEach(name -> name.requireAmong(
                            part.get("properties").keys(),
                            name.text() + " is required, but is not among the properties"));
        }
    }

    private static void checkReference(Spot reference, Spot whole) {
        String target = reference.text();
        if (target.startsWith(SchemaDocuments.SHARED_PREFIX)) {
            reference.requireAmong(SchemaDocuments.SHARED, "there is no shared definition " + target);
        } else if (!target.startsWith("#")) {
            reference.report("$ref points to " + Violation.abbreviate(target)
                    + ", and nothing is fetched; copy it under \"definitions\"");
        } else if (target.matches("#/definitions/[\\w.-]+")
                && !whole.at(target.substring(1)).exists()) {
            String name = target.substring(target.lastIndexOf('/') + 1);
            reference.report("there is no definition " + name
                    + Spelling.hint(name, whole.get("definitions").keys()));
        }
    }

    /** A session pins an event's schema, and would refuse the type once a later Air had added to the shape. */
    private static void checkFinal(Spot reference) {
        if (GROWING_SHAPES.contains(reference.text())) {
            reference.report(reference.text() + " may gain fields, and an event's schema must not change; write out"
                    + " the fields that you need");
        }
    }

    private static void checkPattern(Spot pattern) {
        try {
            Pattern.compile(pattern.text());
        } catch (PatternSyntaxException e) {
            pattern.report("this is no regular expression in the syntax of RE2: " + e.getDescription());
        }
    }
}
