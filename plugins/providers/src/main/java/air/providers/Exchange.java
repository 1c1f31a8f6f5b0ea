package air.providers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One request, and the body of its response. Nothing can interrupt a thread that waits in a connection, so another
 * thread does the waiting, and the reader is free to give up.
 */
final class Exchange extends InputStream {
    private static final long POLL_MS = 20;
    private static final long LINGER_MS = 100;
    private static final int MOST_BYTES = 128 << 20;

    private final HttpURLConnection connection;
    private final Executor threads;
    private final Duration idleTimeout;
    private final Cancellation cancellation;
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean answered;
    private volatile boolean abandoned;
    private ByteBuffer unread = ByteBuffer.allocate(0);
    private boolean exhausted;

    private sealed interface Arrival {}

    /** The status, and the headers that say what to do about it. */
    record Head(
            int status,
            @Nullable String retryAfter,
            @Nullable String retryAfterMs,
            boolean retryForbidden) implements Arrival {}

    private record Piece(ByteBuffer bytes) implements Arrival {}

    private record End(Optional<IOException> failure) implements Arrival {}

    /** A response that is longer than any reply of a model. */
    static final class TooLong extends IOException {
        TooLong() {
            super("the response is longer than " + (MOST_BYTES >> 20) + " MiB");
        }
    }

    Exchange(HttpURLConnection connection, Executor threads, Duration idleTimeout, Cancellation cancellation) {
        this.connection = connection;
        this.threads = threads;
        this.idleTimeout = idleTimeout;
        this.cancellation = cancellation;
    }

    /** Waits for the headers. Call it once, before reading. */
    Head head() throws IOException {
        return (Head) next();
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(unread.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, unread.remaining());
        unread.get(into, offset, count);
        return count;
    }

    /** Gives the response a moment to end, after which its connection can be used again. */
    void linger() {
        try {
            abandoned = !ended.await(LINGER_MS, MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Never blocks. The JDK cannot close a body that is being read, so that waits for its next bytes or its timeout. */
    @Override
    public void close() {
        abandoned = true;
        if (!answered && ended.getCount() > 0) {
            threads.execute(connection::disconnect);
        }
    }

    /** The part of the other thread. */
    void run(byte[] body) {
        IOException failure = null;
        boolean drained = false;
        try {
            connection.getOutputStream().write(body);
            drained = !abandoned && receive();
        } catch (IOException e) {
            failure = e;
        } catch (RuntimeException e) {
            // A connection throws these when it is disconnected under its thread.
            failure = new IOException(e.getClass().getSimpleName());
        }
        ended.countDown();
        arrivals.add(new End(Optional.ofNullable(failure)));
        if (!drained) {
            connection.disconnect();
        }
    }

    /** Says whether the response was read to its end. */
    private boolean receive() throws IOException {
        InputStream response = response();
        answered = true;
        arrivals.add(new Head(
                connection.getResponseCode(),
                connection.getHeaderField("Retry-After"),
                connection.getHeaderField("Retry-After-Ms"),
                "false".equals(connection.getHeaderField("X-Should-Retry"))));
        byte[] buffer = new byte[16 << 10];
        for (long total = 0; !abandoned; ) {
            int count = response.read(buffer);
            if (count < 0) {
                response.close();
                return true;
            }
            total += count;
            if (total > MOST_BYTES) {
                throw new TooLong();
            }
            arrivals.add(new Piece(ByteBuffer.wrap(Arrays.copyOf(buffer, count))));
        }
        return false;
    }

    private InputStream response() throws IOException {
        try {
            return connection.getInputStream();
        } catch (IOException e) {
            // An error status is thrown too. A connection that we have closed must not be asked: it would connect
            // again.
            if (abandoned || connection.getResponseCode() < HttpURLConnection.HTTP_BAD_REQUEST) {
                throw e;
            }
            InputStream explanation = connection.getErrorStream();
            return explanation == null ? nullInputStream() : explanation;
        }
    }

    private boolean fill() throws IOException {
        while (!unread.hasRemaining() && !exhausted) {
            if (next() instanceof Piece piece) {
                unread = piece.bytes();
            } else {
                exhausted = true;
            }
        }
        return unread.hasRemaining();
    }

    private Arrival next() throws IOException {
        long deadline = System.nanoTime() + idleTimeout.toNanos();
        try {
            do {
                cancellation.throwIfCancelled();
                Arrival arrival = arrivals.poll(POLL_MS, MILLISECONDS);
                if (arrival instanceof End end && end.failure().isPresent()) {
                    throw end.failure().get();
                }
                if (arrival != null) {
                    return arrival;
                }
            } while (System.nanoTime() - deadline < 0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AirException(ErrorKinds.CANCELLED, "cancelled", e);
        }
        throw new SocketTimeoutException();
    }
}
