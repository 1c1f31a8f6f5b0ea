package air.host.processes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * A small shell process that outlives Air. It is told the id of each process session, and stops them all when its input
 * closes, which happens however Air ends.
 */
final class Watchdog implements AutoCloseable {

    private final Process process;

    Watchdog(Path setsid) throws IOException {
        var builder = new ProcessBuilder(setsid.toString(), "/bin/sh", "-c", script(), "air-watchdog")
                .directory(new File("/"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().put("PATH", "/usr/bin:/bin:/run/current-system/sw/bin");
        process = Threads.start(builder);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void watch(long session) throws IOException {
        send("watch " + session);
    }

    /** The session's leader has exited. It is forgotten once it has no processes, because its id may then be reused. */
    void release(long session) throws IOException {
        send("release " + session);
    }

    /** Stops every session that it still watches, and returns when they are gone. */
    void stopAll() throws IOException {
        close();
        Threads.awaitExit(process);
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
    }

    private synchronized void send(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private static String script() throws IOException {
        try (InputStream in = requireNonNull(Watchdog.class.getResourceAsStream("watchdog.sh"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
