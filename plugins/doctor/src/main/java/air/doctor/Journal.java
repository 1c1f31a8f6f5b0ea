package air.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.health.HealthIssue.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes one run's events and its report. The doctor must work where nothing can be written, so a failure is only kept. */
final class Journal implements AutoCloseable {

    private final Request request;
    private final String runId = "doc_" + UUID.randomUUID();
    private final Map<Finding, String> issueIds = new HashMap<>();
    private final Map<Finding, String> openFixIds = new HashMap<>();
    private final boolean hasSession;
    private int fixes;
    private boolean completed;
    private @Nullable AirException failure;

    private record RunStarted(String runId, String mode, String trigger) {}

    private record IssueFound(
            String runId,
            String issueId,
            Severity severity,
            @Nullable String capability,
            @Nullable String dependency,
            String message,
            boolean fixAvailable) {}

    private record FixStarted(String runId, String issueId, String fixId, String strategy) {}

    private record FixEnded(
            String runId,
            String issueId,
            String fixId,
            @Nullable AirError error) {}

    private record RunCompleted(
            String runId,
            Report.Status status,
            int issueCount,
            long blockingIssueCount,
            @Nullable String reportArtifactId) {}

    /** Opens the session, and records the start. */
    Journal(Request request, Visit.Kind kind) {
        this.request = request;
        record(request::sessionId);
        hasSession = failure == null;
        emit(
                "doctor.run.started",
                new RunStarted(
                        runId,
                        kind == Visit.Kind.REPAIR ? "fix" : "read_only",
                        kind == Visit.Kind.STARTUP ? "startup" : "manual"));
    }

    boolean hasSession() {
        return hasSession;
    }

    /** Why the record stops, if it does. */
    Optional<AirException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Records those that are new. */
    void found(List<Finding> findings) {
        var events = new ArrayList<NewEvent>();
        for (Finding finding : findings) {
            String id = runId + ".issue" + (issueIds.size() + 1);
            if (issueIds.putIfAbsent(finding, id) == null) {
                events.add(NewEvent.of(
                        "doctor.issue.found",
                        new IssueFound(
                                runId,
                                id,
                                finding.severity(),
                                finding.capability(),
                                finding.dependency(),
                                finding.message(),
                                finding.fix() != null)));
            }
        }
        if (!events.isEmpty()) {
            record(() -> request.events().emit(events));
        }
    }

    /** The issues that one command is for share its id. */
    void fixStarted(Fix fix, List<Finding> targets) {
        String fixId = runId + ".fix" + ++fixes;
        for (Finding target : targets) {
            openFixIds.put(target, fixId);
            emit("doctor.fix.started", new FixStarted(runId, idOf(target), fixId, fix.unattended()));
        }
    }

    void fixCompleted(Finding target) {
        endFix("doctor.fix.completed", target, null);
    }

    void fixFailed(Finding target, AirError error) {
        endFix("doctor.fix.failed", target, error);
    }

    void completed(Report report) {
        completed = true;
        byte[] text = (String.join("\n", ReportText.of(report)) + "\n").getBytes(UTF_8);
        record(() -> endRun(
                report.status(),
                request.artifacts()
                        .store("report", "doctor.txt", out -> out.write(text))
                        .id()));
    }

    /** Ends the record of a run that was cut short. */
    @Override
    public void close() {
        if (!completed) {
            AirError cancelled = AirError.of(ErrorKinds.CANCELLED, "the doctor was stopped");
            List.copyOf(openFixIds.keySet()).forEach(target -> fixFailed(target, cancelled));
            endRun(Report.Status.FAILED, null);
        }
    }

    private void endFix(String type, Finding target, @Nullable AirError error) {
        emit(type, new FixEnded(runId, idOf(target), requireNonNull(openFixIds.remove(target)), error));
    }

    private void endRun(Report.Status status, @Nullable String artifactId) {
        long blocking = issueIds.keySet().stream()
                .filter(finding -> finding.isAtLeast(Severity.BLOCKING))
                .count();
        emit("doctor.run.completed", new RunCompleted(runId, status, issueIds.size(), blocking, artifactId));
    }

    private String idOf(Finding finding) {
        return requireNonNull(issueIds.get(finding));
    }

    private void emit(String type, Object payload) {
        record(() -> request.events().emit(type, payload));
    }

    private void record(Runnable write) {
        try {
            if (failure == null) {
                write.run();
            }
        } catch (AirException e) {
            // Naming a session that does not exist is no illness, and neither is Ctrl-C.
            if (List.of(ErrorKinds.USAGE, ErrorKinds.CANCELLED)
                    .contains(e.error().kind())) {
                throw e;
            }
            failure = e;
        }
    }
}
