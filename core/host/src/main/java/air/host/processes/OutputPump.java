package air.host.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Copies one stream of a program into its artifact, and shows it to whoever watches as it comes. */
final class OutputPump {

    private static final int MAX_LINE = 4096;
    private static final int MAX_DELTA = 8192;
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final InputStream source;
    private final OutputStream artifact;
    private final Consumer<String> lines;
    private final Thread thread = new Thread(this::run, "air-output");
    private final StringBuilder line = new StringBuilder();
    private final StringBuilder unseen = new StringBuilder();
    private boolean skipped;
    private boolean finished;
    private long bytes;
    private volatile long waitingSince = Long.MAX_VALUE;
    private volatile @Nullable IOException failure;

    /** Output that has not been shown yet, and whether some before it was left out. */
    record Delta(String text, boolean truncated) {}

    OutputPump(InputStream source, OutputStream artifact, Consumer<String> lines) {
        this.source = source;
        this.artifact = artifact;
        this.lines = lines;
        thread.setDaemon(true);
        thread.start();
    }

    synchronized Optional<Delta> takeDelta() {
        var delta = new Delta(unseen.toString(), skipped);
        unseen.setLength(0);
        skipped = false;
        return Optional.of(delta).filter(taken -> !taken.text().isEmpty());
    }

    synchronized boolean isEmpty() {
        return bytes == 0;
    }

    /** Throws if the artifact could not be written, as on a full disk. */
    void checkHealth() throws IOException {
        IOException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    /** Takes what an exited program wrote. A process that it left behind may hold the pipe open, so this gives up. */
    void finish() throws IOException {
        long exit = System.nanoTime();
        long now = exit;
        while (thread.isAlive() && now - exit < DRAIN_NANOS && now - Math.max(waitingSince, exit) < QUIET_NANOS) {
            Threads.join(thread, Duration.ofMillis(20));
            now = System.nanoTime();
        }
        synchronized (this) {
            finished = true;
        }
        checkHealth();
    }

    private void run() {
        try (var reader = new InputStreamReader(new Recorded(), UTF_8)) {
            var buffer = new char[8192];
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                show(new String(buffer, 0, count));
            }
            endLine();
        } catch (IOException e) {
            failure = e;
        }
    }

    private void show(String text) {
        synchronized (this) {
            unseen.append(text);
            int excess = unseen.length() - MAX_DELTA;
            if (excess > 0) {
                unseen.delete(0, Character.isLowSurrogate(unseen.charAt(excess)) ? excess + 1 : excess);
                skipped = true;
            }
        }
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\n' || next == '\r') {
                endLine();
            } else if (line.length() < MAX_LINE) {
                line.append(next);
            }
        }
    }

    private void endLine() {
        if (!line.isEmpty()) {
            lines.accept(line.toString());
            line.setLength(0);
        }
    }

    /** The source, whose bytes reach the artifact exactly as they are, whatever their encoding. */
    private final class Recorded extends InputStream {

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            waitingSince = System.nanoTime();
            int count = source.read(buffer, offset, length);
            waitingSince = Long.MAX_VALUE;
            synchronized (OutputPump.this) {
                if (finished || count < 0) {
                    return -1;
                }
                artifact.write(buffer, offset, count);
                artifact.flush(); // So that it survives the death of Air.
                bytes += count;
            }
            return count;
        }

        @Override
        public int read() throws IOException {
            var one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public void close() throws IOException {
            source.close();
        }
    }
}
