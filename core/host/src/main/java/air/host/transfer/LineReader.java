package air.host.transfer;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines of bytes, and passes over one that is too long without holding it. */
public final class LineReader {

    private static final int CHUNK = 1 << 16;

    private final InputStream in;
    private final int limit;
    private byte[] buffer = new byte[CHUNK];
    private int start;
    private int end;
    private boolean exhausted;

    /** A line without its end. Its bytes are valid until the next is read; one over the limit has none. */
    @SuppressWarnings("ArrayRecordComponent") // A view of the buffer, which is never compared.
    public record Line(byte[] buffer, int offset, int length, boolean tooLong) {}

    public LineReader(InputStream in, int limit) {
        this.in = in;
        this.limit = limit;
    }

    /** What to do before waiting for input that has not come yet. */
    interface BeforeWaiting<E extends Exception> {
        void run() throws E;
    }

    /** The next line, or null at the end. */
    public @Nullable Line next() throws IOException {
        return next(() -> {});
    }

    <E extends Exception> @Nullable Line next(BeforeWaiting<E> beforeWaiting) throws IOException, E {
        boolean dropped = false;
        int scanned = 0;
        while (true) {
            for (int at = start + scanned; at < end; at++) {
                if (buffer[at] == '\n') {
                    return take(at, at + 1, dropped);
                }
            }
            if (exhausted) {
                return start < end || dropped ? take(end, end, dropped) : null;
            }
            // One byte more than the limit may still be the CR of a line end.
            if (end - start > limit + 1) {
                dropped = true;
                start = end;
            }
            scanned = end - start;
            if (in.available() == 0) {
                beforeWaiting.run();
            }
            fill();
        }
    }

    private Line take(int lineEnd, int nextStart, boolean dropped) {
        int length = lineEnd - start - (lineEnd > start && buffer[lineEnd - 1] == '\r' ? 1 : 0);
        boolean tooLong = dropped || length > limit;
        var line = new Line(buffer, start, tooLong ? 0 : length, tooLong);
        start = nextStart;
        return line;
    }

    private void fill() throws IOException {
        int held = end - start;
        if (start > 0 || held == buffer.length) {
            int wanted = held < CHUNK ? CHUNK : (int) Math.min(2L * held, limit + (long) CHUNK);
            byte[] target = wanted == buffer.length ? buffer : new byte[wanted];
            System.arraycopy(buffer, start, target, 0, held);
            buffer = target;
            start = 0;
            end = held;
        }
        int count = in.read(buffer, end, Math.min(CHUNK, buffer.length - end));
        exhausted = count < 0;
        end += Math.max(count, 0);
    }
}
