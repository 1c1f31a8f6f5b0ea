package air.host.commands;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import air.host.json.Json;
import air.host.manifests.CommandTemplate;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.processes.ShellWords;
import air.spi.capabilities.Program;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A command tool with all that its placeholders can stand for.
 *
 * @param folder the capability's files
 * @param settings its section of the configuration
 */
public record CommandCall(
        Manifest manifest,
        ToolDeclaration tool,
        CommandTemplate template,
        Path folder,
        JsonNode input,
        JsonNode settings) {

    /** The variable that holds each of the places that the host provides. */
    static final Map<String, String> VARIABLES = Map.of(
            CommandTemplate.CAPABILITY_DIR, "AIR_CAPABILITY_DIR",
            CommandTemplate.DATA_DIR, "AIR_DATA",
            CommandTemplate.JUNIT_FILE, "AIR_JUNIT",
            CommandTemplate.SARIF_FILE, "AIR_SARIF");

    /** Is one word both within double quotes and outside them. */
    private static final String FOLDER_IN_SCRIPT = "${AIR_CAPABILITY_DIR+\"$AIR_CAPABILITY_DIR\"}";

    /**
     * The commands that permission is decided on. The host's places are named by their variables there: they are the
     * tool's to use, and a grant or an approval must hold for the next run, which has others.
     */
    public List<List<String>> launches() {
        Map<String, String> standIns =
                VARIABLES.entrySet().stream().collect(toMap(Map.Entry::getKey, place -> "$" + place.getValue()));
        List<String> command = arguments(standIns);
        if (template.isOwnCode()) {
            return declaredPrograms();
        }
        if (command.stream().anyMatch(word -> word.matches("(?s).*\\$AIR_[A-Z_]+(/.*)?/\\.\\.(/.*)?"))) {
            throw new AirException(
                    ErrorKinds.USAGE, "invalid input for " + tool.name() + ": a path leads out of its folder with ..");
        }
        return List.of(command);
    }

    /** A command that runs without the host's variables, and whose only placeholder is the capability's folder. */
    public static List<String> inFolder(List<String> words, Path folder) {
        var template = new CommandTemplate(words);
        var arguments = new ArrayList<String>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            arguments.add(
                    template.isScript(i)
                                    && !CommandTemplate.placeholdersIn(word).isEmpty()
                            ? "AIR_CAPABILITY_DIR=" + ShellWords.join(List.of(folder.toString())) + "; "
                                    + script(word, folder)
                            : CommandTemplate.fill(word, name -> folder.toString()));
        }
        return arguments;
    }

    /** The program and its arguments, given where the host's places are. */
    List<String> arguments(Map<String, String> places) {
        var arguments = new ArrayList<String>();
        for (int i = 0; i < template.words().size(); i++) {
            String word = template.words().get(i);
            arguments.addAll(template.isScript(i) ? List.of(script(word, folder)) : expand(word, places));
            if (arguments.isEmpty() || arguments.get(0).isEmpty()) {
                throw new AirException(
                        ErrorKinds.USAGE, tool.name() + " has no program to run: " + word + " has no value");
            }
        }
        if (arguments.stream().anyMatch(argument -> argument.contains("\0"))) {
            throw new AirException(
                    ErrorKinds.USAGE, "invalid input for " + tool.name() + ": an argument cannot hold a NUL character");
        }
        return arguments;
    }

    /** A shell only starts other programs, so it counts only if the manifest lists no other. */
    private List<List<String>> declaredPrograms() {
        List<String> all = manifest.programs().stream().map(Program::name).toList();
        List<List<String>> others = all.stream()
                .filter(name -> !CommandTemplate.isShell(name))
                .map(List::of)
                .toList();
        if (!others.isEmpty()) {
            return others;
        }
        // With no argument, a shell would be taken to run its input.
        return all.isEmpty()
                ? List.of(List.of(Effects.ANY))
                : all.stream().map(shell -> List.of(shell, tool.name())).toList();
    }

    /** A shell must not read the folder's name as syntax. */
    private static String script(String word, Path folder) {
        String path = folder.toString();
        if (ShellWords.join(List.of(path)).equals(path)) {
            return CommandTemplate.fill(word, name -> path);
        }
        String unquoted = word.replaceAll("'(\\{\\{ *" + CommandTemplate.CAPABILITY_DIR + " *}})", "$1'");
        return CommandTemplate.fill(unquoted, name -> FOLDER_IN_SCRIPT);
    }

    private List<String> expand(String word, Map<String, String> places) {
        List<String> names = CommandTemplate.placeholdersIn(word);
        if (names.stream()
                .map(name -> valueOf(name, places))
                .anyMatch(value -> value.isMissingNode() || value.isNull())) {
            return List.of();
        }
        boolean isWhole =
                names.size() == 1 && CommandTemplate.fill(word, name -> "").isEmpty();
        Stream<String> filled = isWhole
                ? textsOf(valueOf(names.get(0), places))
                : Stream.of(CommandTemplate.fill(
                        word, name -> textsOf(valueOf(name, places)).collect(joining(","))));
        boolean beginsWithPath =
                word.startsWith("{{") && !names.isEmpty() && tool.permissions().holdsPaths(names.get(0));
        return filled.map(text -> beginsWithPath && text.startsWith("-") ? "./" + text : text)
                .toList();
    }

    private JsonNode valueOf(String name, Map<String, String> places) {
        if (places.containsKey(name)) {
            return TextNode.valueOf(places.get(name));
        }
        return name.startsWith(CommandTemplate.CONFIG)
                ? settings.at(
                        "/" + name.substring(CommandTemplate.CONFIG.length()).replace('.', '/'))
                : input.path(name);
    }

    private static Stream<String> textsOf(JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .map(item -> item.isTextual() ? item.asText() : Json.write(item));
    }
}
