package air.host.plugins;

import java.util.Optional;
import java.util.Set;

/** Runs a plugin's start, and lets the end of the process be traced to that plugin. */
public final class StartingThread extends Thread {

    private final Bundle bundle;
    private final Set<String> modules;

    StartingThread(Runnable start, Bundle bundle, Set<String> modules) {
        super(start);
        this.bundle = bundle;
        this.modules = modules;
    }

    /**
     * If a call of {@code System.exit} belongs to a plugin's start, this notes it against that plugin and gives the
     * message for the user.
     *
     * @param exiting the thread that called it, which may be one that the start waits for
     */
    public static Optional<String> blame(Thread exiting, StackTraceElement caller) {
        Optional<StartingThread> culprit = exiting instanceof StartingThread own
                ? Optional.of(own)
                : Thread.getAllStackTraces().keySet().stream()
                        .filter(StartingThread.class::isInstance)
                        .map(StartingThread.class::cast)
                        .filter(start -> start.modules.contains(String.valueOf(caller.getModuleName())))
                        .findFirst();
        return culprit.map(start -> StartFailures.message(start.bundle, StartFailures.noteExit(start.bundle, caller)));
    }
}
