package air.host.manifests;

import static java.util.stream.Collectors.joining;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Spelling;
import air.host.json.Violation;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds what somebody wrote to a schema, and says in plain words where it differs. */
public record Shape(JsonSchema schema) {

    private static final Map<String, String> TYPE_NAMES = Map.of(
            "string", "text",
            "array", "a list",
            "object", "keys with values",
            "boolean", "true or false",
            "integer", "a whole number",
            "number", "a number");

    void check(Spot whole) {
        List<Violation> violations = schema.check(whole.node(), "");
        while (respell(whole, violations)) {
            violations = schema.check(whole.node(), "");
        }
        reportAll(whole, violations);
    }

    void reportAll(Spot whole, List<Violation> violations) {
        violations.forEach(violation -> report(whole.at(violation.pointer()), violation));
    }

    /** What is wrong with a value that was typed on a command line, as a sentence goes on after the option's name. */
    public String complaintAboutTyped(JsonNode whole, Violation violation) {
        JsonNode value = whole.at(violation.pointer());
        JsonNode rules = rulesAt(JsonPointer.compile(violation.pointer()));
        if (!rules.has(violation.rule())) {
            return "is not valid: " + violation.message();
        }
        return complaint(value, rules, violation)
                + (violation.rule().equals("type") ? ", not " + Violation.abbreviate(Json.write(value)) : "");
    }

    /** Says whether it has mended any key. */
    private boolean respell(Spot whole, List<Violation> violations) {
        boolean mended = false;
        for (Violation violation : violations) {
            String key = violation.key();
            if (key != null && violation.rule().equals("additionalProperties")) {
                Spot holder = whole.at(violation.pointer());
                Optional<String> meant = Spelling.nearest(key, keysAt(violation));
                if (meant.isPresent() && holder.respell(key, meant.get())) {
                    holder.get(meant.get()).reportKey(unknownKey(key, holder, keysAt(violation)));
                    mended = true;
                }
            }
        }
        return mended;
    }

    private void report(Spot spot, Violation violation) {
        String key = violation.key();
        JsonNode rules = rulesAt(JsonPointer.compile(violation.pointer()));
        if (key != null && violation.rule().equals("required")) {
            spot.report(spot.name() + " lacks the key " + key);
        } else if (key != null) {
            spot.get(key).reportKey(unknownKey(key, spot, keysAt(violation)));
        } else if (rules.has(violation.rule())) {
            spot.report(spot.name() + " " + complaint(spot.node(), rules, violation));
        } else {
            JsonPointer holder = JsonPointer.compile(violation.pointer()).head();
            JsonNode ofNames = holder == null ? rules : rulesAt(holder).path("propertyNames");
            spot.reportKey(spot.name()
                    + (ofNames.has(violation.rule())
                            ? " cannot be a key here; "
                                    + ofNames.path("patternErrorMessage").asText(violation.message())
                            : ": " + violation.message()));
        }
    }

    private static String unknownKey(String key, Spot holder, List<String> known) {
        String hint = Spelling.hint(key, known);
        if (holder.get(key).node().isNull() && key.matches(".*[ .].*")) {
            hint = "; between { and }, text with a comma needs quotes";
        } else if (hint.isEmpty() && !known.isEmpty()) {
            hint = "; the keys here are " + String.join(", ", known);
        }
        return "unknown key " + Violation.abbreviate(key) + hint;
    }

    private static String complaint(JsonNode value, JsonNode rules, Violation violation) {
        JsonNode demand = rules.path(violation.rule());
        String written = Violation.abbreviate(Json.write(value));
        return switch (violation.rule()) {
            case "type" ->
                quotesWouldNotHelp(value, rules)
                        ? "cannot be " + written + "; "
                                + rules.path("patternErrorMessage").asText()
                        : wrongType(value, demand.isArray() ? Json.texts(demand) : List.of(demand.asText()));
            case "enum" -> "cannot be " + written + Spelling.choices(value.asText(), Json.texts(demand));
            case "pattern" ->
                "cannot be " + written + "; "
                        + rules.path("patternErrorMessage").asText("it must match " + demand.asText());
            case "minLength", "minItems" -> demand.asInt() == 1 ? "cannot be empty" : "is too short";
            case "maxLength" -> "may have at most " + demand.asText() + " characters";
            case "maxItems", "maxProperties" -> "may have at most " + demand.asText() + " entries";
            case "minimum" -> "must be at least " + demand.asText();
            case "maximum" -> "may be at most " + demand.asText();
            default -> "is not valid: " + violation.message();
        };
    }

    private static boolean quotesWouldNotHelp(JsonNode value, JsonNode rules) {
        return value.isNumber()
                && rules.has("patternErrorMessage")
                && !Pattern.compile(rules.path("pattern").asText())
                        .matcher(value.asText())
                        .find();
    }

    private static String wrongType(JsonNode value, List<String> types) {
        String demand =
                types.stream().map(type -> TYPE_NAMES.getOrDefault(type, type)).collect(joining(" or "));
        if (value.isNull() || value.isMissingNode()) {
            return "is empty, but must be " + demand;
        }
        boolean lacksQuotes = types.equals(List.of("string")) && value.isValueNode();
        return "must be " + demand + (lacksQuotes ? "; add quotes: \"" + value.asText() + "\"" : "");
    }

    private List<String> keysAt(Violation violation) {
        return rulesAt(JsonPointer.compile(violation.pointer()))
                .path("properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The part of the schema that describes a part of the value; a missing node if it is not plain to see. */
    private JsonNode rulesAt(JsonPointer pointer) {
        JsonNode rules = schema.document();
        for (JsonPointer rest = pointer; !rest.matches(); rest = rest.tail()) {
            JsonNode named = rules.path("properties").path(rest.getMatchingProperty());
            rules = named.isMissingNode() ? rules.path(rules.has("items") ? "items" : "additionalProperties") : named;
            String reference = rules.path("$ref").asText();
            if (reference.startsWith("#/")) {
                rules = schema.document().at(reference.substring(1));
            }
        }
        return rules;
    }
}
