package air.host.verification;

import air.host.json.Json;
import air.host.project.Disk;
import air.host.project.Project;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * What happened to a tree while a verifier ran. Nothing shows who wrote a file, so a verifier is credited with the files
 * that appeared, and with those that were still as an earlier verification had made them.
 *
 * @param written the paths that the verifier is credited with
 * @param edited the other paths that changed, perhaps at the user's hand
 * @param checked the tree that the result holds for: as it was at the start, with what the verifier wrote
 */
record TreeChanges(List<String> written, List<String> edited, Tree checked) {

    /** Tells the two kinds apart, and remembers the verifier's files for its next run. */
    static TreeChanges between(Tree before, Tree after, Project project) {
        List<String> changed = after.changedSince(before);
        if (changed.isEmpty()) {
            return new TreeChanges(List.of(), List.of(), before);
        }
        Path memory = project.makeLocal("cache")
                .resolve("written-" + Integer.toHexString(before.root().hashCode()) + ".json");
        JsonNode earlier = TreeReader.readCache(memory);
        Predicate<String> isOutput = path -> !before.hashes().containsKey(path)
                || earlier.path(path).asText().equals(before.hashes().get(path));
        List<String> written = changed.stream().filter(isOutput).toList();
        ObjectNode outputs = Json.object();
        after.hashes().keySet().stream()
                .filter(isOutput)
                .forEach(path -> outputs.put(path, after.hashes().get(path)));
        Disk.replace(memory, Json.write(outputs));
        return new TreeChanges(
                written, changed.stream().filter(isOutput.negate()).toList(), before.taking(written, after));
    }
}
