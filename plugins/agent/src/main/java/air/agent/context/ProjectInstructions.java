package air.agent.context;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.engine.api.ContextSource;
import air.spi.Request;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Each {@code AGENTS.md} from the top of the repository down to the working root. */
public record ProjectInstructions(Request request) implements ContextSource {

    private static final int MOST_BYTES = 32 << 10;
    private static final String HEADING =
            "The project's instructions follow. Keep to them unless the user says otherwise; a later file overrides an earlier one.\n\n";

    @Override
    public String text() {
        String files = folders().stream()
                .map(folder -> folder.resolve("AGENTS.md"))
                .filter(file -> Files.isRegularFile(file) && request.mayRead(file))
                .flatMap(file -> quote(file).stream())
                .collect(joining("\n\n"));
        return files.isEmpty() ? "" : HEADING + files;
    }

    /** Outside a repository, the folders above are no part of the project. */
    private List<Path> folders() {
        var folders = new ArrayList<Path>();
        for (Path folder = request.workingRoot(); folder != null; folder = folder.getParent()) {
            folders.add(0, folder);
            if (Files.exists(folder.resolve(".git"))) {
                return folders;
            }
        }
        return List.of(request.workingRoot());
    }

    private Optional<String> quote(Path file) {
        Path name = request.workingRoot().relativize(file);
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MOST_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .replace("\r\n", "\n")
                    .strip();
            if (in.read() >= 0) {
                request.warn("the model gets only the first 32 KiB of " + name);
                text += "\n[Cut here, at 32 KiB. Read the file for the rest.]";
            }
            return text.isEmpty()
                    ? Optional.empty()
                    : Optional.of("<file path=\"%s\">\n%s\n</file>".formatted(name, text));
        } catch (IOException e) {
            request.warn("the model does not get " + name + ", which cannot be read: " + e.getMessage());
            return Optional.empty();
        }
    }
}
