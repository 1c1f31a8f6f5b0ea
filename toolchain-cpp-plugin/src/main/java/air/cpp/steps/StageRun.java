package air.cpp.steps;

import air.cpp.buildlog.BuildLog;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogLines;
import air.spi.Request;
import air.spi.artifacts.Artifact;
import air.spi.evidence.Diagnostic.Severity;
import air.spi.evidence.Evidence;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Outcome;
import air.spi.verification.Step;
import air.spi.verification.Verification;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** A stage's program: it runs, its log becomes diagnostics, and its outcome becomes a step, evidence and an event. */
record StageRun(Job job, Stage stage, Faults faults, ProcessResult result) {

    /** What every stage's event holds. */
    record Completed(Outcome status, String buildDir, String commandRunId, long durationMs) {}

    /** Adds what a finished program reported to the stage's faults. */
    @FunctionalInterface
    interface Reading {
        void read(ProcessResult result) throws IOException;
    }

    /** Runs a program to its end. */
    static StageRun of(Job job, Stage stage, ProcessSpec spec, Faults faults, Reading reading) {
        ProcessResult result = job.request().processes().run(spec.diagnosedBy(ended -> {
            reading.read(ended);
            return faults.diagnostics();
        }));
        return new StageRun(job, stage, faults, result);
    }

    /** Runs CMake, to configure or to build. If that fails, there is an error to show for it. */
    static StageRun ofCMake(Job job, Stage stage, ProcessSpec spec, Faults faults, BuildLog log) {
        return of(job, stage, spec.combiningOutput(), faults, result -> {
            LogLines.parse(result.output().file(), log);
            if (!result.succeeded() && faults.errorReports() == 0) {
                faults.add(Fault.error("cmake", ending(job, "cmake", result)).quoting(log.lastLines()));
            }
        });
    }

    /** How a program ended that did not succeed. */
    static String ending(Job job, String program, ProcessResult result) {
        return result.timedOut()
                ? program + " was stopped at the timeout of " + job.options().timeout() + " s"
                : program + " exited with code " + result.exitCode();
    }

    int count(Severity severity) {
        return (int) result.diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity() == severity)
                .count();
    }

    /** Concludes a stage that stands or falls with CMake's exit code. */
    Verification conclude(String success, Record details) {
        var summary = new Summary();
        if (result.timedOut()) {
            summary.add(ending(job, "cmake", result));
        } else if (result.succeeded()) {
            summary.add(success);
        } else {
            summary.count(count(Severity.ERROR), "error");
        }
        summary.count(count(Severity.WARNING), "warning");
        return conclude(result.succeeded() ? Outcome.PASSED : Outcome.FAILED, summary.toString(), details);
    }

    /** Records the outcome. The details are the part of the event that is particular to the stage. */
    Verification conclude(Outcome status, String reason, Record details) {
        Request request = job.request();
        Artifact log = result.errorOutput().orElse(result.output());
        long millis = result.duration().toMillis();
        String claim = stage.step() + " " + status.name().toLowerCase(Locale.ROOT) + ": " + reason;
        request.findings().record(new Evidence(stage.evidenceKind(), claim, log, result.commandRunId()));

        var payload = (ObjectNode)
                request.json().write(new Completed(status, job.folderName(), result.commandRunId(), millis));
        request.events()
                .emit(stage.event(), payload.setAll((ObjectNode) request.json().write(details)));

        List<String> notes = faults.overflowed()
                ? List.of("The %s log has more diagnostics than the first %d errors and %<d warnings that are kept."
                        .formatted(stage.step(), Faults.MOST_OF_A_KIND))
                : List.of();
        return Verification.of(new Step(stage.step(), status, millis, reason, log.id()), result.diagnostics())
                .withNotes(notes);
    }
}
