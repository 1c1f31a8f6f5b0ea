package air.spi.verification;

import org.jspecify.annotations.Nullable;

/**
 * How one test ended.
 *
 * @param name the name under which the user can run it again
 * @param status how it ended
 * @param durationMs how long it took, if known
 * @param reason in a few words, why it failed or was skipped
 * @param output for a failed test, the few lines of its output that explain the failure
 */
public record TestResult(
        String name,
        Outcome status,
        @Nullable Long durationMs,
        @Nullable String reason,
        @Nullable String output) {}
