package air.spi.health;

import static java.util.Objects.requireNonNull;

import java.util.List;

/** Something that is wrong with the installation or the machine. It is immutable. */
public final class HealthIssue {

    private final Severity severity;
    private final String message;
    private final List<String> fix;

    /** How bad an issue is, the mildest first. */
    public enum Severity {
        /** Worth knowing. */
        INFO,
        /** Something optional will not work. */
        WARNING,
        /** A capability will not work. */
        ERROR,
        /** Air itself will not work. */
        BLOCKING
    }

    private HealthIssue(Severity severity, String message, List<String> fix) {
        this.severity = requireNonNull(severity);
        this.message = requireNonNull(message);
        this.fix = List.copyOf(fix);
    }

    /** An issue whose message says what is wrong and what to do about it. */
    public static HealthIssue of(Severity severity, String message) {
        return new HealthIssue(severity, message, List.of());
    }

    /** This issue, with a program and its arguments that mend it. They run in the project, if permissions allow. */
    public HealthIssue fixedBy(List<String> command) {
        return new HealthIssue(severity, message, command);
    }

    /** How bad it is. */
    public Severity severity() {
        return severity;
    }

    /** What is wrong. */
    public String message() {
        return message;
    }

    /** The command that mends it; empty if there is none. */
    public List<String> fix() {
        return fix;
    }
}
