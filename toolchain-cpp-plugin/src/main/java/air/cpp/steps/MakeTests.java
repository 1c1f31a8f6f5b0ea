package air.cpp.steps;

import air.cpp.buildlog.BuildLog;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogLines;
import air.cpp.make.MakeTestLog;
import air.spi.evidence.Diagnostic;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Crash;
import air.spi.verification.Outcome;
import air.spi.verification.Step;
import air.spi.verification.TestResult;
import air.spi.verification.Verification;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a Makefile's target for tests, which counts as one test. */
record MakeTests(Job job, MakeSystem system) {
    private static final String NONE = "no test ran: the Makefile has no check or test target";

    /** The key of the configuration that names the target. */
    record Settings(@Nullable String testTarget) {}

    private record Attempt(StageRun run, List<TestResult> results, List<Crash> crashes, List<String> notes) {}

    Verification run() throws IOException {
        Optional<String> obstacle = system.obstacle();
        if (obstacle.isPresent()) {
            return job.cannotRun(Stage.TEST, obstacle.get());
        }
        String configured = job.request().config(Settings.class).testTarget();
        Attempt last = null;
        for (String target : configured == null ? system.makefile().testTargets() : List.of(configured)) {
            if (last == null || last.results().isEmpty()) {
                last = attempt(target);
            }
        }
        if (last == null) {
            return Boolean.TRUE.equals(job.options().allowNoTests())
                    ? Stage.TEST.skipped(NONE)
                    : Verification.of(
                            Step.failed(
                                    Stage.TEST.step(),
                                    Duration.ZERO,
                                    NONE + "; add one, set cpp.test_target, or pass --allow-no-tests"),
                            List.of());
        }
        String target = job.options().partialTarget();
        List<String> limits =
                target == null ? List.of() : List.of("only the target " + target + " and the tests were built");
        return TestTool.conclude(job, last.run(), null, last.results())
                .withTests(last.results(), last.crashes())
                .withLimits(limits)
                .withNotes(last.notes());
    }

    private Attempt attempt(String target) throws IOException {
        String name = "make " + target;
        var faults = new Faults(job.tree());
        var log = new MakeTestLog(target, faults);
        ProcessSpec make = job.withSanitizerOptions(system.make(target))
                .withTimeout(TestTool.timeLimit(job.options()))
                .combiningOutput();
        StageRun run = StageRun.of(job, Stage.TEST, make, faults, result -> {
            LogLines.parse(result.output().file(), log);
            if (!result.succeeded() && !log.ranNothing() && faults.errorReports() == 0) {
                String ending = log.signal().map(" crashed: "::concat).orElse(" failed");
                // The target may also compile the tests.
                LogLines.parse(
                        result.output().file(),
                        new BuildLog(faults, system.compilerFamily(), system.units()::sourceOf)
                                .besideTests()
                                .wordingFailures(failed -> "test " + name + ending
                                        + (failed.equals(target) ? "" : ", in the recipe for " + failed)));
            }
        });
        ProcessResult result = run.result();
        boolean faulty = faults.errorReports() > 0 || log.tests().hasSanitizerReport();
        if (!faulty
                && (log.ranNothing() || (result.succeeded() && system.makefile().buildsProgram(target)))) {
            return new Attempt(
                    run,
                    List.of(),
                    List.of(),
                    List.of("`make " + target + "` runs no tests. It has to be a .PHONY target with commands."));
        }
        Optional<String> signal = log.signal().filter(found -> !result.succeeded() && !result.timedOut());
        long millis = result.duration().toMillis();
        TestResult test = result.succeeded() && !faulty
                ? new TestResult(name, Outcome.PASSED, millis, null, null)
                : new TestResult(
                        name,
                        Outcome.FAILED,
                        millis,
                        signal.map("crashed: "::concat).orElseGet(() -> reason(result)),
                        job.tree().shorten(String.join("\n", log.lastLines())));
        return new Attempt(
                run,
                List.of(test.withCases(log.tests().cases(), log.tests().caseCounts())),
                signal.map(reason -> new Crash(name, reason, List.of())).stream()
                        .toList(),
                notes(name, signal.isPresent() || result.timedOut()));
    }

    private List<String> notes(String command, boolean cutShort) {
        var notes = new ArrayList<String>();
        if (cutShort) {
            notes.add("For the line and the stack, run `air cpp debug --command '" + command
                    + "'`, or name the test's program there.");
        }
        if (job.options().test() != null) {
            notes.add("Make cannot choose tests by name, so --test was set aside and all were run.");
        }
        return notes;
    }

    private static String reason(ProcessResult result) {
        if (result.timedOut()) {
            return "timed out";
        }
        return result.succeeded()
                ? result.diagnostics().stream()
                        .map(Diagnostic::message)
                        .findFirst()
                        .orElse("a sanitizer reported a fault")
                : "make exited with code " + result.exitCode();
    }
}
