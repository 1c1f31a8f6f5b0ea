package air.host.configuration;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Violation;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Settings from the environment and from the command line. The key {@code cpp.build_dir} has the variable
 * {@code AIR_CONFIG_CPP_BUILD_DIR}, and the one that its schema names under {@code variable}.
 *
 * @param options each as {@code section.key=value}
 */
public record Overrides(Map<String, String> environment, List<String> options) {

    private static final String PREFIX = "AIR_CONFIG_";

    public Overrides {
        for (String option : options) {
            if (!option.matches("(?s)[^.=]+(\\.[^.=]+)+=.*")) {
                throw new AirException(
                        ErrorKinds.USAGE,
                        "--set takes SECTION.KEY=VALUE, such as cpp.jobs=4, not " + Violation.abbreviate(option));
            }
        }
    }

    List<Layer> layersOf(String section, JsonNode schema) {
        var layers = new ArrayList<Layer>();
        variablesOf(section, schema).forEach((variable, key) -> {
            String text = environment.getOrDefault(variable, "");
            if (!text.isEmpty()) {
                layers.add(layer("$" + variable, key, text, schema));
            }
        });
        for (String option : options) {
            String[] assignment = option.split("=", 2);
            List<String> words = List.of(assignment[0].split("\\."));
            if (words.get(0).equals(section)) {
                layers.add(layer("--set " + assignment[0], words.subList(1, words.size()), assignment[1], schema));
            }
        }
        return layers;
    }

    List<String> sectionsOfOptions() {
        return options.stream()
                .map(option -> option.substring(0, option.indexOf('.')))
                .toList();
    }

    List<String> unreadVariables(Map<String, JsonSchema> schemas) {
        var unread = new TreeSet<>(environment.keySet());
        unread.removeIf(name -> !name.startsWith(PREFIX));
        schemas.forEach((section, schema) ->
                unread.removeAll(variablesOf(section, schema.document()).keySet()));
        return List.copyOf(unread);
    }

    /** The key for each variable, the weaker variables first. */
    private static Map<String, List<String>> variablesOf(String section, JsonNode schema) {
        var variables = new LinkedHashMap<String, List<String>>();
        collect(schema, PREFIX + section, List.of(), variables);
        return variables;
    }

    private static void collect(JsonNode schema, String stem, List<String> key, Map<String, List<String>> variables) {
        schema.path("properties").forEachEntry((name, property) -> {
            List<String> longer = Stream.concat(key.stream(), Stream.of(name)).toList();
            if (property.path("variable").isTextual()) {
                variables.put(property.path("variable").asText(), longer);
            }
            variables.put((stem + "_" + name).toUpperCase(Locale.ROOT).replace('-', '_'), longer);
            collect(property, stem + "_" + name, longer, variables);
        });
    }

    private static Layer layer(String origin, List<String> key, String text, JsonNode schema) {
        ObjectNode section = Json.object();
        ObjectNode holder = section;
        JsonNode rule = schema;
        for (String name : key) {
            rule = rule.path("properties").has(name)
                    ? rule.path("properties").path(name)
                    : rule.path("additionalProperties");
        }
        for (String name : key.subList(0, key.size() - 1)) {
            holder = holder.putObject(name);
        }
        holder.set(key.get(key.size() - 1), valueOf(text, rule));
        return new Layer(origin, section);
    }

    /** Text stays text where the schema takes it. Otherwise it is JSON, and a list may also be split at commas. */
    private static JsonNode valueOf(String text, JsonNode rule) {
        String type = rule.path("type").asText();
        if (type.equals("array") && !text.startsWith("[")) {
            return Json.array()
                    .addAll(Stream.of(text.split(","))
                            .filter(item -> !item.isEmpty())
                            .map(item -> valueOf(item, rule.path("items")))
                            .toList());
        }
        return type.equals("string") ? TextNode.valueOf(text) : Json.valueOrText(text);
    }
}
