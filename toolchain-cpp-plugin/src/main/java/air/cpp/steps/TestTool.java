package air.cpp.steps;

import static java.util.Objects.requireNonNullElse;

import air.cpp.ctest.CTestLog;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogLines;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.processes.ProcessSpec;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import air.spi.verification.Verification;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code cpp.test}: runs the tests as they were last built. */
public final class TestTool extends CppTool {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(25);

    record Tested(@Nullable String filter, int passed, int failed, int skipped) {}

    @Override
    Verification run(Job job) throws IOException {
        Verification result = test(job);
        return result.tests().isEmpty() ? result : new FailedBuild(job).qualify(result);
    }

    private static Verification test(Job job) throws IOException {
        if (job.system() instanceof MakeSystem make) {
            return new MakeTests(job, make).run();
        }
        if (!job.has("ctest")) {
            return job.cannotRun(Stage.TEST, job.missing("ctest"));
        }
        if (!job.folder().isConfiguredFor(job.root())) {
            return job.cannotRun(Stage.TEST, "nothing is built in " + job.folderName() + "; run `air cpp build` first");
        }
        TestScope scope = TestScope.of(job);
        var faults = new Faults(job.tree());
        var log = new CTestLog(faults);
        var run = StageRun.of(job, Stage.TEST, ctest(job, scope), faults, result -> {
            LogLines.parse(result.output().file(), log);
            if (!result.succeeded() && count(log.results(), Outcome.FAILED) == 0) {
                faults.add(Fault.error("ctest", StageRun.ending(job, "ctest", result))
                        .quoting(log.lastLines()));
            }
        });
        if (log.refusedFilter()) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "--test: CTest cannot read the regular expression "
                            + job.options().test());
        }
        List<TestResult> results = scope.complete(log.results());
        return conclude(job, run, job.options().test(), results)
                .withTests(results, log.crashes())
                .withLimits(scope.limits());
    }

    /** The tests keep the user's locale, as under a bare CTest, whose own messages are never translated. */
    private static ProcessSpec ctest(Job job, TestScope scope) throws IOException {
        Options options = job.options();
        long seconds = timeLimit(options).toSeconds();
        List<String> command = scope.ctest();
        command.addAll(List.of("--verbose", "--no-tests=ignore", "--timeout", String.valueOf(seconds)));
        if (options.jobs() != null) {
            command.addAll(List.of("--parallel", String.valueOf(job.jobs())));
        }
        return job.withSanitizerOptions(job.program(command, CTestLog::progress))
                .in(scope.system().ctestFolder())
                .withTimeout(null)
                .withVariable("CTEST_OUTPUT_ON_FAILURE", "0")
                .combiningOutput();
    }

    static Duration timeLimit(Options options) {
        return requireNonNullElse(options.testDeadline(), DEFAULT_TIMEOUT);
    }

    static Verification conclude(Job job, StageRun run, @Nullable String filter, List<TestResult> results) {
        var tested = new Tested(
                filter,
                count(results, Outcome.PASSED),
                count(results, Outcome.FAILED),
                count(results, Outcome.SKIPPED));
        String skipped = tested.skipped() == 0 ? "" : ", " + tested.skipped() + " skipped";
        String ran = Summary.counted(tested.passed() + tested.failed(), "test");
        if (tested.failed() > 0) {
            return run.conclude(Outcome.FAILED, tested.failed() + " of " + ran + " failed" + skipped, tested);
        }
        // Make also fails for a target that it does not have, which means no more than that no test ran.
        if (!run.result().succeeded() && job.system() instanceof CMakeSystem) {
            return run.conclude(Outcome.FAILED, StageRun.ending(job, "ctest", run.result()), tested);
        }
        if (tested.passed() > 0) {
            return run.conclude(Outcome.PASSED, ran + " passed" + skipped, tested);
        }
        String none = "no test ran" + (tested.filter() == null ? "" : " that matches " + tested.filter()) + skipped;
        return Boolean.TRUE.equals(job.options().allowNoTests())
                ? run.conclude(Outcome.SKIPPED, none, tested)
                : run.conclude(
                        Outcome.FAILED, none + "; " + remedy(job, tested) + ", or pass --allow-no-tests", tested);
    }

    private static String remedy(Job job, Tested tested) {
        if (tested.skipped() > 0) {
            return job.options().partialTarget() == null ? "enable one" : "name a --target that builds a test";
        }
        return tested.filter() == null ? "add one" : "change --test";
    }

    private static int count(List<TestResult> results, Outcome outcome) {
        return (int) results.stream().filter(test -> test.status() == outcome).count();
    }
}
