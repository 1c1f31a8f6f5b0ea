package air.doctor;

import air.doctor.Check.Result;
import air.spi.health.HealthIssue.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How things stand at the end of a run, after any repairs. */
record Report(List<Result> results, List<Repair> repairs) {

    enum Status {
        PASSED,
        ISSUES_FOUND,
        FIXED,
        FAILED
    }

    /** The result under {@code --json}. */
    record Summary(Status status, List<Issue> issues, List<Repair> fixes) {}

    record Issue(
            Severity severity,
            @Nullable String capability,
            @Nullable String dependency,
            String message,
            boolean fixAvailable,
            @Nullable String fix) {

        static Issue of(Finding finding) {
            Fix fix = finding.fix();
            return new Issue(
                    finding.severity(),
                    finding.capability(),
                    finding.dependency(),
                    finding.message(),
                    fix != null,
                    fix == null ? null : fix.typed());
        }
    }

    Report with(Result more) {
        return new Report(Stream.concat(results.stream(), Stream.of(more)).toList(), repairs);
    }

    /** The findings of a severity or a worse one, the worst first. */
    List<Finding> atLeast(Severity least) {
        return results.stream()
                .flatMap(result -> result.findings().stream())
                .filter(finding -> finding.isAtLeast(least))
                .distinct()
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    Status status() {
        if (!atLeast(Severity.BLOCKING).isEmpty()) {
            return Status.FAILED;
        }
        if (!atLeast(Severity.WARNING).isEmpty()) {
            return Status.ISSUES_FOUND;
        }
        return repairs.stream().anyMatch(repair -> repair.error() == null) ? Status.FIXED : Status.PASSED;
    }

    Summary summary() {
        return new Summary(
                status(), atLeast(Severity.INFO).stream().map(Issue::of).toList(), repairs);
    }
}
