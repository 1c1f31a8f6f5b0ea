package air.host.processes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.function.Supplier;

/** The host's own threads. */
public final class Threads {

    private static final int FIRST_JAVA_WITHOUT_ACCESS_CONTROL = 24;

    private Threads() {}

    /** One that does not keep the process alive. It has not been started, and holds nothing of a plugin that is calling. */
    public static Thread daemon(String name, Runnable work) {
        Thread thread = apartFromPlugins(() -> new Thread(work, name));
        thread.setDaemon(true);
        return thread;
    }

    /** Waits for a thread to end, for at most the given time. An interrupt stays set for the caller to see. */
    public static void join(Thread thread, Duration limit) {
        boolean interrupted = Thread.interrupted();
        try {
            thread.join(Math.max(1, limit.toMillis()));
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Starts a process. The JDK may make a thread to wait for it, which it keeps for later ones. */
    static Process start(ProcessBuilder builder) throws IOException {
        try {
            return apartFromPlugins(() -> {
                try {
                    return builder.start();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** Waits for a process, whatever interrupts come, and gives its exit code. */
    static int awaitExit(Process process) {
        return apartFromPlugins(process::onExit).join().exitValue();
    }

    /**
     * A new thread inherits its maker's context class loader and, before Java 24, the protection domains on its maker's
     * stack. Either would keep a plugin's classes in memory for as long as the thread lives.
     */
    @SuppressWarnings("removal")
    private static <T> T apartFromPlugins(Supplier<T> makingThreads) {
        Thread current = Thread.currentThread();
        ClassLoader previous = current.getContextClassLoader();
        current.setContextClassLoader(Threads.class.getClassLoader());
        try {
            return Runtime.version().feature() < FIRST_JAVA_WITHOUT_ACCESS_CONTROL
                    ? java.security.AccessController.doPrivileged((PrivilegedAction<T>) makingThreads::get)
                    : makingThreads.get();
        } finally {
            current.setContextClassLoader(previous);
        }
    }
}
