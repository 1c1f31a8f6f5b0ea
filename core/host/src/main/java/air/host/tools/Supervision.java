package air.host.tools;

import static java.util.Objects.requireNonNull;

import air.host.processes.Threads;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs a plugin's handler on a thread of its own, so that one which ignores cancellation cannot hold the host. */
final class Supervision {

    private static final Duration POLL = Duration.ofMillis(50);

    /** Enough for a program to get all three signals. */
    private static final Duration GRACE = Duration.ofSeconds(8);

    private Supervision() {}

    /** @param handler throws nothing but {@link AirException} */
    static <T> T run(String name, Cancellation cancellation, Supplier<T> handler) {
        var result = new CompletableFuture<T>();
        var thread = new Thread(() -> complete(result, handler), "air " + name);
        thread.setDaemon(true);
        thread.start();
        while (thread.isAlive() && !cancellation.isCancelled()) {
            Threads.join(thread, POLL);
        }
        thread.interrupt();
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (thread.isAlive() && System.nanoTime() < deadline) {
            Threads.join(thread, POLL);
        }
        result.completeExceptionally(new AirException(ErrorKinds.CANCELLED, name + " did not stop, and was abandoned"));
        try {
            return result.join();
        } catch (CompletionException e) {
            throw (AirException) requireNonNull(e.getCause());
        }
    }

    private static <T> void complete(CompletableFuture<T> result, Supplier<T> handler) {
        try {
            result.complete(handler.get());
        } catch (AirException e) {
            result.completeExceptionally(e);
        }
    }
}
