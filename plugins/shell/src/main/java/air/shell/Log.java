package air.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.artifacts.Artifact;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.function.IntFunction;

/**
 * One stream of a command, as it was stored. Parts of it are chosen by their weight, which is their size in JSON, where a
 * control character takes six bytes.
 */
record Log(Artifact artifact) {

    /** Text from the log, and the number of bytes that it was read from. */
    record Part(String text, int bytes) {}

    static int weigh(String text) {
        return JsonStringEncoder.getInstance().quoteAsUTF8(text).length;
    }

    long size() throws IOException {
        return Files.size(artifact.file());
    }

    int weightUpTo(int limit) throws IOException {
        return Math.min(limit, weigh(new String(read(0, limit), UTF_8)));
    }

    /** Its start. If that is not all of it, it ends with a line where one ends in its second half. */
    Part head(int budget) throws IOException {
        byte[] bytes = read(0, budget + 1);
        int end = fit(
                Math.min(bytes.length, budget), budget, length -> new String(bytes, 0, whole(bytes, length), UTF_8));
        if (end < bytes.length) {
            int line = new String(bytes, ISO_8859_1).lastIndexOf('\n', end - 1) + 1;
            end = line > end / 2 ? line : whole(bytes, end);
        }
        return new Part(new String(bytes, 0, end, UTF_8), end);
    }

    /** Its end, from the start of a line where one starts in its first half. */
    Part tail(int budget) throws IOException {
        byte[] bytes = read(Math.max(0, size() - budget), budget);
        int length = fit(bytes.length, budget, count -> new String(bytes, bytes.length - count, count, UTF_8));
        int start = bytes.length - length;
        int line = new String(bytes, ISO_8859_1).indexOf('\n', start) + 1;
        if (line > 0 && line - start < length / 2) {
            start = line;
        }
        for (int skipped = 0; skipped < 3 && continues(bytes, start); skipped++) {
            start++;
        }
        return new Part(new String(bytes, start, bytes.length - start, UTF_8), bytes.length - start);
    }

    /** The end of a text, within a weight. */
    static String suffix(String text, int budget) {
        int[] points = text.codePoints().toArray();
        IntFunction<String> last = count -> new String(points, points.length - count, count);
        return last.apply(fit(points.length, budget, last));
    }

    /** Shrinks a length until its text is light enough. */
    private static int fit(int most, int budget, IntFunction<String> text) {
        int length = most;
        for (int weight = weigh(text.apply(length)); weight > budget; weight = weigh(text.apply(length))) {
            length = length * budget / weight;
        }
        return length;
    }

    /** Moves a cut back to the start of the character that it would split. */
    private static int whole(byte[] bytes, int cut) {
        int start = cut;
        while (start > 0 && cut - start < 3 && continues(bytes, start)) {
            start--;
        }
        return start;
    }

    private static boolean continues(byte[] bytes, int index) {
        return index < bytes.length && (bytes[index] & 0xc0) == 0x80;
    }

    private byte[] read(long from, int most) throws IOException {
        try (InputStream in = Files.newInputStream(artifact.file())) {
            in.skipNBytes(from);
            return in.readNBytes(most);
        }
    }
}
