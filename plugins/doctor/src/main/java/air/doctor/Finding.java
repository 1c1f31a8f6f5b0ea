package air.doctor;

import air.spi.health.HealthIssue;
import air.spi.health.HealthIssue.Severity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong.
 *
 * @param capability the id of the one that it concerns
 * @param dependency the name of the program that it concerns
 */
record Finding(
        Severity severity,
        @Nullable String capability,
        @Nullable String dependency,
        String message,
        @Nullable Fix fix) {

    static Finding of(Severity severity, @Nullable String capability, String message) {
        return new Finding(severity, capability, null, message, null);
    }

    static Finding of(HealthIssue issue, @Nullable String capability) {
        Fix fix = issue.fix().isEmpty() ? null : Fix.of(issue.fix(), issue.fix());
        return new Finding(issue.severity(), capability, null, issue.message(), fix);
    }

    boolean isAtLeast(Severity least) {
        return severity.compareTo(least) >= 0;
    }

    /** Whether a later finding is this trouble still, if in other words: a missing program may now be too old. */
    boolean persistsAs(Finding later) {
        return Objects.equals(capability, later.capability)
                && Objects.equals(dependency, later.dependency)
                && (dependency != null || message.equals(later.message) || (fix != null && fix.equals(later.fix)));
    }
}
