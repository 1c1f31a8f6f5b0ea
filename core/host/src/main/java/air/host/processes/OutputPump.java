package air.host.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies one stream of a program into its artifact, byte for byte, and shows it to whoever watches as it comes. */
final class OutputPump {

    private static final int MAX_LINE = 4096;
    private static final int MAX_DELTA = 8192;
    private static final Duration PATIENCE = Duration.ofMillis(200);

    /** More than a pipe can hold, so what comes after this was written after the exit. */
    private static final int MAX_STRAGGLERS = 2 << 20;

    private final InputStream source;
    private final OutputStream artifact;
    private final @Nullable Consumer<String> lines;
    private final Thread thread = new Thread(this::run, "air-output");
    private final CompletableFuture<Void> reading = new CompletableFuture<>();
    private final ByteBuffer line = ByteBuffer.allocate(4 * MAX_LINE);
    private final ByteBuffer unseen = ByteBuffer.allocate(MAX_DELTA);
    private boolean skipped;
    private boolean finished;
    private long bytes;
    private long waitedNanos;
    private @Nullable Long waitingSince;
    private volatile @Nullable IOException failure;

    /** Output that has not been shown yet, and whether some before it was left out. */
    record Delta(String text, boolean truncated) {}

    /** How much has been copied, and how long the pipe was waited for. */
    record Mark(long bytes, Duration waited) {}

    /** The program must not be able to exit before this returns. */
    OutputPump(InputStream source, OutputStream artifact, @Nullable Consumer<String> lines) {
        this.source = source;
        this.artifact = artifact;
        this.lines = lines;
        thread.setDaemon(true);
        thread.start();
        reading.join();
    }

    /** A character that is not whole yet stays for the next delta. */
    synchronized Optional<Delta> takeDelta() {
        unseen.flip();
        while (skipped && unseen.hasRemaining() && (unseen.get(unseen.position()) & 0xc0) == 0x80) {
            unseen.get();
        }
        CharBuffer text = CharBuffer.allocate(unseen.remaining());
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(unseen, text, finished);
        unseen.compact();
        var delta = new Delta(text.flip().toString(), skipped);
        skipped = false;
        return Optional.of(delta).filter(taken -> !taken.text().isEmpty());
    }

    synchronized boolean isEmpty() {
        return bytes == 0;
    }

    synchronized Mark mark() {
        long current = waitingSince == null ? 0 : System.nanoTime() - waitingSince;
        return new Mark(bytes, Duration.ofNanos(waitedNanos + current));
    }

    /** Throws if the artifact could not be written, as on a full disk. */
    void checkHealth() throws IOException {
        IOException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    /**
     * Takes what a program wrote before its exit. A process that it left behind may hold the pipe open: what that one
     * writes from now on is read and dropped, so that it neither blocks nor dies of a broken pipe.
     */
    void finish(Mark exit) throws IOException {
        while (thread.isAlive() && expectsMore(exit)) {
            Threads.join(thread, Duration.ofMillis(20));
        }
        synchronized (this) {
            finished = true;
        }
        checkHealth();
    }

    private boolean expectsMore(Mark exit) {
        Mark now = mark();
        return now.bytes() - exit.bytes() < MAX_STRAGGLERS
                && now.waited().minus(exit.waited()).compareTo(PATIENCE) < 0;
    }

    private void run() {
        // At the program's exit the JDK would take this monitor, move the pipe's content to the heap for as long as a
        // background process refills it, and close the pipe.
        synchronized (source) {
            reading.complete(null);
            try (source) {
                var chunk = new byte[1 << 16];
                for (int count = read(chunk); count >= 0; count = read(chunk)) {
                    if (keep(chunk, count) && lines != null) {
                        showLines(chunk, count);
                    }
                }
                endLine();
            } catch (IOException e) {
                failure = e;
            }
        }
    }

    private int read(byte[] chunk) throws IOException {
        long start = System.nanoTime();
        synchronized (this) {
            waitingSince = start;
        }
        int count = source.read(chunk);
        synchronized (this) {
            waitingSince = null;
            waitedNanos += System.nanoTime() - start;
        }
        return count;
    }

    private synchronized boolean keep(byte[] chunk, int count) throws IOException {
        if (finished) {
            line.clear();
            return false;
        }
        artifact.write(chunk, 0, count);
        artifact.flush(); // So that it survives the death of Air.
        bytes += count;

        int newest = Math.min(count, MAX_DELTA);
        skipped |= count > unseen.remaining();
        int displaced = newest - unseen.remaining();
        if (displaced > 0) {
            unseen.flip().position(displaced).compact();
        }
        unseen.put(chunk, count - newest, newest);
        return true;
    }

    private void showLines(byte[] chunk, int count) {
        int start = 0;
        while (start < count) {
            int end = endOfLine(chunk, start, count);
            line.put(chunk, start, Math.min(end - start, line.remaining()));
            if (end < count) {
                endLine();
            }
            start = end + 1;
        }
    }

    private static int endOfLine(byte[] chunk, int start, int count) {
        for (int at = start; at < count; at++) {
            if (chunk[at] == '\n' || chunk[at] == '\r') {
                return at;
            }
        }
        return count;
    }

    @SuppressWarnings("ByteBufferBackingArray") // It is allocated here, so it starts at 0.
    private void endLine() {
        if (line.position() > 0 && lines != null) {
            var text = new String(line.array(), 0, line.position(), UTF_8);
            lines.accept(text.substring(0, Math.min(text.length(), MAX_LINE)));
            line.clear();
        }
    }
}
