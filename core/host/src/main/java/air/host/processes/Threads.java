package air.host.processes;

import java.time.Duration;

/** Waiting that an interrupt does not cut short, for clean-up that must finish. */
public final class Threads {

    private Threads() {}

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
}
