package air.cpp.cmake;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import air.spi.verification.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;

/**
 * What the builds of a folder have seen of the project. Build programs go by times, so they miss a file that was replaced
 * with an older one. The record's own time is the start of the last build.
 */
public final class SeenSources {
    private static final String RECORD = "air-sources.properties";

    private SeenSources() {}

    /** Just before a build: dates each such file anew, and records the tree. */
    public static void update(BuildFolder folder, Path root, Snapshot tree) throws IOException {
        Path record = folder.path().resolve(RECORD);
        Properties seen = read(record);
        FileTime now = FileTime.from(Instant.now());
        boolean changed = !Files.exists(record);
        for (Map.Entry<String, String> file : tree.hashes().entrySet()) {
            Object before = seen.put(file.getKey(), file.getValue());
            if (!file.getValue().equals(before) && !file.getKey().endsWith(RECORD)) {
                changed = true;
                Path source = root.resolve(file.getKey());
                if (before != null && predates(source, record, root)) {
                    Files.setLastModifiedTime(source, now);
                }
            }
        }
        if (changed) {
            write(seen, record);
        }
        Files.setLastModifiedTime(record, now);
    }

    /** What the last build generated is newer than its start, and has to keep its time to be generated again. */
    private static boolean predates(Path source, Path record, Path root) throws IOException {
        return Files.exists(source)
                && source.toRealPath().startsWith(root.toRealPath())
                && Files.getLastModifiedTime(source).compareTo(Files.getLastModifiedTime(record)) <= 0;
    }

    private static Properties read(Path record) throws IOException {
        var seen = new Properties();
        if (Files.exists(record)) {
            try (InputStream in = Files.newInputStream(record)) {
                seen.load(in);
            }
        }
        return seen;
    }

    private static void write(Properties seen, Path record) throws IOException {
        Path draft = record.resolveSibling(RECORD + ".new");
        try (OutputStream out = Files.newOutputStream(draft)) {
            seen.store(out, null);
        }
        Files.move(draft, record, ATOMIC_MOVE);
    }
}
