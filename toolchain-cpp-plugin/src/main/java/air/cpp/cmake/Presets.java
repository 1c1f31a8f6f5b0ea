package air.cpp.cmake;

import static java.util.Objects.requireNonNull;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A project's presets, with the files that they include. Air only looks up how they refer to each other; macros,
 * conditions, environments and filters are CMake's to interpret.
 */
public final class Presets {
    private static final Pattern VARIABLE = Pattern.compile("\\$p?env\\{(?<name>[^}]+)}");

    private final Path root;
    private final ObjectNode all = JsonNodeFactory.instance.objectNode();
    private final Set<Path> files = new HashSet<>();
    private final List<Path> broken = new ArrayList<>();

    /** The kinds of preset, by their keys in a file. */
    public enum Kind {
        CONFIGURE("configurePresets"),
        BUILD("buildPresets"),
        TEST("testPresets");

        private final String key;

        Kind(String key) {
            this.key = key;
        }
    }

    private Presets(Path root) {
        this.root = root;
    }

    public static Presets of(Path root) {
        var presets = new Presets(root);
        Stream.of("CMakePresets.json", "CMakeUserPresets.json")
                .map(root::resolve)
                .filter(Files::exists)
                .forEach(presets::add);
        return presets;
    }

    /** Refuses a name that is no preset's. Of a file that cannot be read, CMake says what is wrong. */
    public Presets requiring(String name) {
        List<String> known =
                Stream.of(Kind.values()).flatMap(this::visibleNames).distinct().toList();
        if (broken.isEmpty() && !known.contains(name)) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "there is no preset " + name + "; the project has "
                            + (known.isEmpty() ? "none" : String.join(", ", known)));
        }
        return this;
    }

    /** The configure preset that a name stands for: itself, or that of the test or build preset of this name. */
    public String configurePresetOf(String name) {
        return find(Kind.CONFIGURE, name).isPresent()
                ? name
                : Stream.of(Kind.TEST, Kind.BUILD)
                        .map(kind -> inherited(kind, name, "configurePreset"))
                        .filter(JsonNode::isTextual)
                        .map(JsonNode::asText)
                        .findFirst()
                        .orElse(name);
    }

    /** Whether there is such a build or test preset, and it is for the folder that the name leads to. */
    public boolean has(Kind kind, String name) {
        return find(kind, name)
                        .filter(preset -> !preset.path("hidden").asBoolean())
                        .isPresent()
                && inherited(kind, name, "configurePreset").asText().equals(configurePresetOf(name));
    }

    /** A field of a build or test preset, as it is written; a missing node if there is none. */
    public JsonNode field(Kind kind, String name, String field) {
        return has(kind, name) ? inherited(kind, name, field) : MissingNode.getInstance();
    }

    /**
     * Writes the presets into a folder, from which CMake and CTest then apply them to any build folder. They accept no
     * other folder beside a preset than the one that it names.
     *
     * @param buildOptions for the build program; on the command line they would displace the preset's own
     */
    public void copyInto(Path copy, Path buildFolder, String name, List<String> buildOptions) throws IOException {
        ObjectNode moved = all.deepCopy();
        objects(moved, Kind.CONFIGURE).forEach(preset -> preset.put("binaryDir", buildFolder.toString()));
        objects(moved, Kind.BUILD).filter(preset -> isNamed(preset, name)).forEach(preset -> {
            ArrayNode options = preset.putArray("nativeToolOptions");
            buildOptions.forEach(options::add);
            inherited(Kind.BUILD, name, "nativeToolOptions").forEach(options::add);
        });
        // Air reads what the tests print, so it has to be printed, and in the usual form.
        objects(moved, Kind.TEST).forEach(preset -> preset.remove("output"));
        JsonFiles.write(Files.createDirectories(copy).resolve("CMakePresets.json"), moved);
    }

    /** The configure presets that a user can choose. */
    public List<String> names() {
        return visibleNames(Kind.CONFIGURE).toList();
    }

    /** All that configuring with a preset depends on: the files' content, and the variables that it names. */
    List<String> state(Function<String, Optional<String>> environment) {
        String text = all.toString();
        Stream<String> values = VARIABLE.matcher(text)
                .results()
                .map(use -> environment.apply(use.group(1)).orElse(""));
        return Stream.concat(Stream.of(text, broken.toString()), values).toList();
    }

    private Stream<String> visibleNames(Kind kind) {
        return objects(all, kind)
                .filter(preset -> !preset.path("hidden").asBoolean())
                .map(preset -> preset.path("name").asText());
    }

    private void add(Path file) {
        JsonNode content = files.add(file) ? readLeniently(file) : MissingNode.getInstance();
        Path folder = requireNonNull(file.getParent());
        all.put(
                "version",
                Math.max(all.path("version").asInt(), content.path("version").asInt()));
        for (Kind kind : Kind.values()) {
            content.path(kind.key)
                    .forEach(preset -> all.withArrayProperty(kind.key).add(placed(preset, folder)));
        }
        content.path("include")
                .forEach(name ->
                        add(folder.resolve(placed(name, folder).asText()).normalize()));
    }

    /** Fills in the macros that depend on where a file lies, since a copy lies elsewhere. */
    private JsonNode placed(JsonNode node, Path folder) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(placed(field.getValue(), folder)));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> array.set(index, placed(array.path(index), folder)));
        } else if (node.isTextual()) {
            return TextNode.valueOf(node.asText()
                    .replace("${sourceDir}", root.toString())
                    .replace("${sourceParentDir}", String.valueOf(root.getParent()))
                    .replace("${sourceDirName}", String.valueOf(root.getFileName()))
                    .replace("${fileDir}", folder.toString()));
        }
        return node;
    }

    private JsonNode inherited(Kind kind, String name, String field) {
        return inherited(kind, name, field, new HashSet<>());
    }

    /** The preset's own value, else that of the first parent that has one. */
    private JsonNode inherited(Kind kind, String name, String field, Set<String> visited) {
        JsonNode preset = find(kind, name).filter(found -> visited.add(name)).orElse(MissingNode.getInstance());
        JsonNode parents = preset.path("inherits");
        return preset.has(field)
                ? preset.path(field)
                : (parents.isTextual() ? Stream.of(parents) : parents.valueStream())
                        .map(parent -> inherited(kind, parent.asText(), field, visited))
                        .filter(value -> !value.isMissingNode())
                        .findFirst()
                        .orElse(MissingNode.getInstance());
    }

    private Optional<JsonNode> find(Kind kind, String name) {
        return all.path(kind.key)
                .valueStream()
                .filter(preset -> isNamed(preset, name))
                .findFirst();
    }

    private static boolean isNamed(JsonNode preset, String name) {
        return preset.path("name").asText().equals(name);
    }

    private static Stream<ObjectNode> objects(JsonNode file, Kind kind) {
        return file.path(kind.key).valueStream().filter(JsonNode::isObject).map(ObjectNode.class::cast);
    }

    private JsonNode readLeniently(Path file) {
        try {
            return JsonFiles.read(file);
        } catch (IOException e) {
            // A broken file must not stop a build that does not use it. With --preset, CMake says what is wrong.
            broken.add(file);
            return MissingNode.getInstance();
        }
    }
}
