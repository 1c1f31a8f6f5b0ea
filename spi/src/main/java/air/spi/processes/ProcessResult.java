package air.spi.processes;

import air.spi.artifacts.Artifact;
import air.spi.evidence.Diagnostic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a program ended. */
public interface ProcessResult {

    /** The id of its row in {@code command_runs}. */
    String commandRunId();

    /** Its exit code, which is 128 plus the signal's number if a signal ended it. */
    int exitCode();

    /** Whether it was stopped at its time limit. */
    boolean timedOut();

    /** Whether it ended by itself, with exit code 0. */
    default boolean succeeded() {
        return exitCode() == 0 && !timedOut();
    }

    /** How long it ran. */
    Duration duration();

    /** Its standard output, or both streams if they were combined. There is one even if it printed nothing. */
    Artifact output();

    /** Its standard error, if that was kept apart and is not empty. */
    Optional<Artifact> errorOutput();

    /** What the spec's diagnoser found, as recorded. */
    List<Diagnostic> diagnostics();
}
