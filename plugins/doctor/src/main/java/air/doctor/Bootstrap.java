package air.doctor;

import air.doctor.Check.Area;
import air.doctor.Check.Result;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.health.HealthIssue.Severity;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the doctor itself needs. */
record Bootstrap(Request request) {

    private static final int OLDEST_JAVA = 17;

    /** About what a new session takes. */
    private static final int TRIAL_BYTES = 256 << 10;

    /** The results in order, up to the first that blocks. */
    List<Result> run() {
        var results = new ArrayList<Result>();
        for (Check check : List.<Check>of(this::java, this::sqlite, this::shell, this::folder)) {
            Result result = check.run();
            results.add(result);
            if (!result.isFine()) {
                break;
            }
        }
        return results;
    }

    private Result java() {
        String java = "Java " + System.getProperty("java.version");
        return Runtime.version().feature() >= OLDEST_JAVA
                ? new Result(Area.BASICS, java)
                : blocking("java", java + " is too old. Set JAVA_HOME to Java " + OLDEST_JAVA + " or later");
    }

    private Result sqlite() {
        try {
            return new Result(Area.BASICS, "SQLite " + request.probes().sqliteVersion());
        } catch (AirException e) {
            return blocking("sqlite", e.getMessage() + ". Set AIR_HOME to a folder from which code may run");
        }
    }

    private Result shell() {
        try {
            request.probes().tryShell();
            return new Result(Area.BASICS, "sh");
        } catch (AirException e) {
            return blocking(
                    "sh", "no shell can be started: " + e.getMessage() + ". Air needs /bin/sh, and sh on the PATH");
        }
    }

    /** Only writing tells: root passes every access check, and a full disk fails none. */
    private Result folder() {
        Path local = request.projectRoot().resolve(".air/local");
        try {
            request.dataFolder(); // The host makes the local folder with it, and hides that from git.
            Path trial = Files.createTempFile(local, ".doctor", null);
            try {
                Files.write(trial, new byte[TRIAL_BYTES]);
            } finally {
                Files.deleteIfExists(trial);
            }
            return new Result(Area.BASICS, ".air/ is writable");
        } catch (AccessDeniedException e) {
            return unwritable(local, "permission denied");
        } catch (IOException | AirException e) {
            return unwritable(local, String.valueOf(e.getMessage()));
        }
    }

    private Result unwritable(Path local, String reason) {
        return blocking(
                ".air",
                "Air cannot keep its records in " + local + ": " + reason
                        + ". Make that a folder which you can write, on a disk with room");
    }

    private Result blocking(String dependency, String message) {
        request.cancellation().throwIfCancelled();
        return new Result(Area.BASICS, dependency, new Finding(Severity.BLOCKING, null, dependency, message, null));
    }
}
