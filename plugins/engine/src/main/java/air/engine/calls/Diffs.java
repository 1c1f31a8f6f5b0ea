package air.engine.calls;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.Request;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** The change of a call that wrote one file, as the lines before and after. Unchanged lines between hunks are left out. */
final class Diffs {

    private static final int LARGEST = 1 << 20;

    private Diffs() {}

    static void describe(Request request, JsonNode input, JsonNode output, ObjectNode event) {
        JsonNode changed = output.path("changed_files");
        String path = (changed.size() == 1 ? changed.path(0) : input.path("path")).textValue();
        String artifact = output.path("diff_artifact_id").textValue();
        if (path == null
                || artifact == null
                || request.artifacts()
                        .find(artifact)
                        .filter(diff -> diff.file().toFile().length() <= LARGEST)
                        .isEmpty()) {
            return;
        }
        var before = new StringBuilder();
        var after = new StringBuilder();
        Stream.of(new String(Artifacts.read(request, artifact), UTF_8).split("(?<=\n)"))
                .dropWhile(line -> !line.startsWith("@@"))
                .forEach(line -> {
                    if (line.startsWith(" ") || line.startsWith("-")) {
                        before.append(line, 1, line.length());
                    }
                    if (line.startsWith(" ") || line.startsWith("+")) {
                        after.append(line, 1, line.length());
                    }
                });
        event.put("tool_diff_path", path)
                .put("tool_diff_old_text", before.toString())
                .put("tool_diff_new_text", after.toString());
    }
}
