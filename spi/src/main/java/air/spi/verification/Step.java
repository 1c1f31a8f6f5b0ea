package air.spi.verification;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One stage of a verification.
 *
 * @param name one word, such as {@code build}
 * @param status how it ended
 * @param durationMs how long it took
 * @param reason why it failed or was skipped, and what to do about it; for a step that passed, a short summary
 * @param artifactId its log
 */
public record Step(
        String name,
        Outcome status,
        long durationMs,
        @Nullable String reason,
        @Nullable String artifactId) {

    /** A step that ran and succeeded. */
    public static Step passed(String name, Duration duration) {
        return new Step(name, Outcome.PASSED, duration.toMillis(), null, null);
    }

    /** A step that did not succeed. */
    public static Step failed(String name, Duration duration, String reason) {
        return new Step(name, Outcome.FAILED, duration.toMillis(), reason, null);
    }

    /** A step that did not run. */
    public static Step skipped(String name, String reason) {
        return new Step(name, Outcome.SKIPPED, 0, reason, null);
    }
}
