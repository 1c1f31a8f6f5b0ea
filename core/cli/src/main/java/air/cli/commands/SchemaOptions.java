package air.cli.commands;

import static java.util.stream.Collectors.joining;

import air.cli.context.Context;
import air.cli.context.GlobalOptions;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Violation;
import air.host.manifests.Shape;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Offers the properties of an input schema as options and arguments, and reads what was typed back into JSON. */
final class SchemaOptions {
    private final CommandSpec command;
    private final JsonNode properties;
    private final Set<String> takenNames = new HashSet<>(GlobalOptions.NAMES);
    private final List<Field> fields = new ArrayList<>();

    /**
     * An input, as it was typed.
     *
     * @param paths the paths in it, absolute
     */
    record Input(ObjectNode json, List<Path> paths) {}

    private record Field(String name, CommandLine.Model.ArgSpec typed) {
        String label() {
            return typed instanceof OptionSpec option ? option.longestName() : typed.paramLabel();
        }
    }

    /** Adds the properties to a command: those named as arguments by position, and the others as options. */
    SchemaOptions(CommandSpec command, JsonNode schema, List<String> arguments) {
        this.command = command;
        command.options().forEach(option -> takenNames.add(option.longestName().substring("--".length())));
        List<String> required = Json.texts(schema.path("required"));
        this.properties = schema.path("properties");
        arguments.forEach(name -> addArgument(name, properties.path(name), required.contains(name)));
        properties.forEachEntry((name, property) -> {
            if (!arguments.contains(name)) {
                addOption(name, property);
            }
        });
    }

    /** Picocli takes a description for a format string. */
    static String literal(String description) {
        return description.replace("%", "%%");
    }

    /** What was typed for a command that takes all of the properties. */
    Input read(Context context, JsonSchema schema, Predicate<String> holdsPaths) {
        Input input = convert(context, properties, holdsPaths);
        List<String> required = Json.texts(schema.document().path("required"));
        refuse(fields.stream()
                .filter(field -> required.contains(field.name())
                        && !input.json().has(field.name())
                        && !properties.path(field.name()).has("default"))
                .map(field -> field.label() + " is required"));
        return checked(input, schema);
    }

    /** What was typed for some of the properties, converted by a reader's own schemas for them. */
    Input readPart(Context context, JsonSchema schema, JsonNode wanted, Predicate<String> holdsPaths) {
        return checked(convert(context, wanted, holdsPaths), schema);
    }

    /** Refuses a wrong value by its option's name. What concerns the input as a whole is left to whoever takes it. */
    private Input checked(Input input, JsonSchema schema) {
        List<Violation> violations = input.json().isEmpty() ? List.of() : schema.check(input.json(), "");
        refuse(fields.stream()
                .flatMap(field -> violations.stream()
                        .filter(violation ->
                                JsonPointer.compile(violation.pointer()).matchesProperty(field.name()))
                        .map(violation ->
                                field.label() + " " + new Shape(schema).complaintAboutTyped(input.json(), violation))));
        return input;
    }

    private void refuse(Stream<String> complaints) {
        String message = complaints.distinct().collect(joining("; "));
        if (!message.isEmpty()) {
            throw new CommandLine.ParameterException(command.commandLine(), message);
        }
    }

    private Input convert(Context context, JsonNode wanted, Predicate<String> holdsPaths) {
        var input = new Input(Json.object(), new ArrayList<>());
        for (Field field : fields) {
            JsonNode schema = wanted.path(field.name());
            Function<String, JsonNode> convert = holdsPaths.test(field.name())
                    ? text -> path(context, text, input.paths())
                    : text -> value(schema, text);
            Object typed = schema.isMissingNode() ? null : field.typed().getValue();
            if (typed instanceof String list && isOfType(schema, "array")) {
                typed = list.split(",");
            }
            if (typed instanceof Boolean flag) {
                input.json().put(field.name(), flag);
            } else if (typed instanceof String[] texts) {
                input.json()
                        .putArray(field.name())
                        .addAll(Stream.of(texts).map(convert).toList());
            } else if (typed instanceof String text) {
                input.json().set(field.name(), convert.apply(text));
            }
        }
        return input;
    }

    private void addArgument(String name, JsonNode property, boolean required) {
        boolean many = isOfType(property, "array");
        PositionalParamSpec argument = PositionalParamSpec.builder()
                .index(fields.size() + (many ? "..*" : ""))
                .arity((required ? "1" : "0") + (many ? "..*" : "..1"))
                .required(required)
                .type(many ? String[].class : String.class)
                .paramLabel(label(name, property))
                .description(describe(property))
                .build();
        command.addPositional(argument);
        fields.add(new Field(name, argument));
    }

    private void addOption(String name, JsonNode property) {
        String word = name.replace('_', '-');
        while (takenNames.contains(word) || takenNames.contains("no-" + word)) {
            word = "input-" + word;
        }
        takenNames.addAll(List.of(word, "no-" + word));
        OptionSpec.Builder option = OptionSpec.builder("--" + word).description(describe(property));
        if (isOfType(property, "boolean")) {
            option.type(Boolean.class).negatable(true);
        } else if (isOfType(property, "array")) {
            String label = label(name, property);
            option.type(String[].class).paramLabel(label).hideParamSyntax(true);
            if (property.path("comma_list").asBoolean(true)) {
                option.splitRegex(",");
            }
        } else {
            option.type(String.class).paramLabel(label(name, property));
        }
        OptionSpec built = option.build();
        command.addOption(built);
        fields.add(new Field(name, built));
    }

    /** Inside the project a path is recorded as relative, so that it holds in a copy of the project too. */
    private static JsonNode path(Context context, String typed, List<Path> paths) {
        Path root = context.host().project().root();
        Path path = context.file(Path.of(typed));
        paths.add(path);
        return TextNode.valueOf(
                path.equals(root) ? "." : (path.startsWith(root) ? root.relativize(path) : path).toString());
    }

    /** Text stays text wherever the schema takes it. What is no JSON is left for the schema to refuse. */
    private static JsonNode value(JsonNode property, String text) {
        JsonNode schema = isOfType(property, "array") ? property.path("items") : property;
        return isOfType(schema, "string") || !schema.has("type") ? TextNode.valueOf(text) : Json.valueOrText(text);
    }

    private static boolean isOfType(JsonNode schema, String type) {
        return schema.path("type").asText().equals(type)
                || Json.texts(schema.path("type")).contains(type);
    }

    private static String label(String name, JsonNode property) {
        return property.path("title").asText(name).toUpperCase(Locale.ROOT);
    }

    private static String describe(JsonNode property) {
        return literal(property.path("description").asText(""));
    }
}
