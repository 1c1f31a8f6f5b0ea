package air.scan;

import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.artifacts.Artifact;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Walks a folder into an artifact. */
final class ScanTool implements Tool<ScanTool.Input> {

    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(100);

    record Input(Path path) {}

    @Override
    public Summary run(ToolRequest<Input> request) throws IOException {
        Path root = request.workingRoot().resolve(request.input().path()).toRealPath();
        if (!Files.isDirectory(root)) {
            throw new AirException(ErrorKinds.USAGE, "cannot scan " + root + ": it is not a folder");
        }
        if (!Files.isReadable(root)) {
            throw new AirException(ErrorKinds.TOOL, "cannot scan " + root + ": permission denied");
        }
        var tally = new Tally();
        Artifact artifact = request.artifacts().store("scan", "scan.ndjson", out -> {
            try (var walk = new Walk(root, out, tally)) {
                do {
                    request.cancellation().throwIfCancelled();
                    request.progress(tally.entries() + " entries");
                } while (!walk.endsWithin(PROGRESS_INTERVAL));
            }
        });
        return tally.summary(artifact.id());
    }
}
