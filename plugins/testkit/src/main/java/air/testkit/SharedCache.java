package air.testkit;

import air.host.project.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One cache for all hosts of this JVM, since checking its plugins again would take half the time of a short test. */
final class SharedCache {

    static final Path FOLDER = make();

    private SharedCache() {}

    private static Path make() {
        try {
            Path folder = Files.createTempDirectory("air-testkit-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.deleteTree(folder)));
            return folder;
        } catch (IOException e) {
            throw Disk.failure("make a temporary folder", e);
        }
    }
}
