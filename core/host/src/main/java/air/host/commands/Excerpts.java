package air.host.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.artifacts.Artifact;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.List;

/** Takes as much of a program's output as a result can carry. The whole stays in its artifact. */
final class Excerpts {

    private static final int MOST_BYTES = 256 << 10;
    private static final int END_BYTES = 2000;
    private static final int END_LINES = 10;

    private Excerpts() {}

    /** Puts a stream under a key: whole, or its start and its end. */
    static void put(ObjectNode result, String key, Artifact log) throws IOException {
        long size = Files.size(log.file());
        if (size <= MOST_BYTES) {
            result.put(key, read(log, 0, (int) size));
            return;
        }
        int half = MOST_BYTES / 2;
        String gap = "\n[%d bytes are left out; see `air artifact cat %s`]\n".formatted(size - MOST_BYTES, log.id());
        result.put(key, read(log, 0, half) + gap + read(log, size - half, half))
                .put("truncated", true)
                .put(key + "_artifact_id", log.id());
    }

    /** The last few lines. */
    static String end(Artifact log) throws IOException {
        long size = Files.size(log.file());
        int length = (int) Math.min(size, END_BYTES);
        List<String> lines = read(log, size - length, length).strip().lines().toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - END_LINES), lines.size()));
    }

    private static String read(Artifact log, long offset, int length) throws IOException {
        try (var file = new RandomAccessFile(log.file().toFile(), "r")) {
            var bytes = new byte[length];
            file.seek(offset);
            file.readFully(bytes);
            return new String(bytes, UTF_8);
        }
    }
}
