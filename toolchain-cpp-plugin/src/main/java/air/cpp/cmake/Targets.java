package air.cpp.cmake;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A build folder's targets, as CMake's file API describes them. */
public final class Targets {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String API = ".cmake/api/v1";
    private static final String CLIENT = "client-air";
    private static final String MODEL = "codemodel-v2";

    private final Map<String, Target> byId = new HashMap<>();

    private record Target(String name, List<String> dependencyIds, List<Path> artifacts) {}

    private Targets() {}

    /** Has CMake describe the targets whenever it configures this folder. */
    public static void request(Path folder) throws IOException {
        Path queries =
                Files.createDirectories(folder.resolve(API).resolve("query").resolve(CLIENT));
        Files.writeString(queries.resolve(MODEL), "");
    }

    /** The targets of the configuration that is built. There are none if CMake has not described them. */
    public static Targets in(BuildFolder folder) throws IOException {
        Path replies = folder.path().resolve(API).resolve("reply");
        Optional<String> wanted = folder.cache().configuration();
        JsonNode model =
                follow(replies, index(replies).path("reply").path(CLIENT).path(MODEL));
        Path top = Path.of(model.path("paths").path("build").asText());
        var targets = new Targets();
        for (JsonNode configuration : model.path("configurations")) {
            if (model.path("configurations").size() == 1
                    || wanted.equals(Optional.of(configuration.path("name").asText()))) {
                for (JsonNode reference : configuration.path("targets")) {
                    targets.add(follow(replies, reference), top);
                }
            }
        }
        return targets;
    }

    /** The files of the targets that building this one leaves as they were. Not known of a name that is no target. */
    public Optional<List<Path>> leftStaleBy(String name) {
        return byId.keySet().stream()
                .filter(id -> requireNonNull(byId.get(id)).name().equals(name))
                .findFirst()
                .map(id -> {
                    var unbuilt = new HashMap<>(byId);
                    removeWithDependencies(id, unbuilt);
                    return unbuilt.values().stream()
                            .flatMap(target -> target.artifacts().stream())
                            .toList();
                });
    }

    private static void removeWithDependencies(String id, Map<String, Target> targets) {
        Target target = targets.remove(id);
        if (target != null) {
            target.dependencyIds().forEach(dependency -> removeWithDependencies(dependency, targets));
        }
    }

    private void add(JsonNode target, Path top) {
        byId.put(
                target.path("id").asText(),
                new Target(
                        target.path("name").asText(),
                        target.path("dependencies").findValuesAsText("id"),
                        target.path("artifacts").findValuesAsText("path").stream()
                                .map(top::resolve)
                                .toList()));
    }

    /** Of several, the current one has the greatest name. */
    private static JsonNode index(Path replies) throws IOException {
        if (!Files.isDirectory(replies)) {
            return JSON.missingNode();
        }
        try (Stream<Path> files = Files.list(replies)) {
            Optional<Path> newest = files.filter(
                            file -> file.getFileName().toString().startsWith("index-"))
                    .max(Comparator.naturalOrder());
            return newest.isPresent() ? JSON.readTree(newest.get().toFile()) : JSON.missingNode();
        }
    }

    private static JsonNode follow(Path replies, JsonNode reference) throws IOException {
        return reference.has("jsonFile")
                ? JSON.readTree(
                        replies.resolve(reference.path("jsonFile").asText()).toFile())
                : JSON.missingNode();
    }
}
