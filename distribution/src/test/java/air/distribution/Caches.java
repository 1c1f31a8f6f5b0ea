package air.distribution;

import air.host.json.Lazy;
import air.host.project.Disk;
import air.host.project.TreeCopy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Each test has a new home, and would spend its first second on checking the built-in plugins. */
public final class Caches {

    private static final Path FOLDER = makeFolder();

    public static final Path OF_THIS_JVM = FOLDER.resolve("in-this-jvm");

    private static final Supplier<Path> OF_A_PROCESS = Lazy.of(() -> {
        Air air = new Air(FOLDER).rooted().cold();
        air.json("session", "new");
        return air.home().resolve("cache");
    });

    private Caches() {}

    /** Gives a home the cache that one command would have left, unless it has one. */
    static void warm(Path home) {
        try {
            if (!Files.exists(home.resolve("cache"))) {
                TreeCopy.copy(OF_A_PROCESS.get(), Disk.makeFolder(home).resolve("cache"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path makeFolder() {
        try {
            Path folder = Files.createTempDirectory("air-caches-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Disk.deleteTree(folder)));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
