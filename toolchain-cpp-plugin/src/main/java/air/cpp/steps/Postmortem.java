package air.cpp.steps;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import air.cpp.ctest.CTestLog;
import air.cpp.debug.Echoes;
import air.cpp.debug.Investigation;
import air.cpp.debug.Investigation.Subject;
import air.cpp.debug.ListedTest;
import air.cpp.debug.Questions;
import air.cpp.debug.Trace;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.spi.errors.AirException;
import air.spi.evidence.Diagnostic;
import air.spi.verification.Crash;
import air.spi.verification.TestResult;
import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Looks into the tests of a check that crashed or hung, by running the first few again under gdb. */
final class Postmortem {
    private static final int MOST_TESTS = 3;
    private static final Duration LONGEST_WAIT_FOR_CRASH = Duration.ofSeconds(60);
    private static final Duration LONGEST_WAIT_FOR_HANG = Duration.ofSeconds(10);

    private final Job job;
    private final Verification tested;
    private final Faults faults;
    private final Map<String, List<Crash.Frame>> frames = new HashMap<>();
    private final Set<Diagnostic> superseded = new HashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private Postmortem(Job job, Verification tested) {
        this.job = job;
        this.tested = tested;
        this.faults = new Faults(job.tree());
    }

    static Verification of(Job job, Verification tested) {
        Set<String> crashed = tested.crashes().stream().map(Crash::test).collect(toSet());
        List<TestResult> suspects = Stream.concat(
                        tested.tests().stream().filter(test -> crashed.contains(test.name())),
                        tested.tests().stream().filter(Postmortem::timedOut))
                .toList();
        return suspects.isEmpty() || !Files.exists(job.root().resolve("CMakeLists.txt"))
                ? tested
                : new Postmortem(job, tested).examine(suspects);
    }

    private static boolean timedOut(TestResult test) {
        return test.reason() != null && test.reason().startsWith("timed out");
    }

    private Verification examine(List<TestResult> suspects) {
        try {
            var listed = new HashMap<String, ListedTest>();
            new CMakeSystem(job).listTests().forEach(test -> listed.putIfAbsent(test.name(), test));
            for (TestResult suspect : suspects.stream().limit(MOST_TESTS).toList()) {
                ListedTest test = listed.get(suspect.name());
                if (test != null) {
                    runAgain(test, suspect);
                }
            }
            if (suspects.size() > MOST_TESTS) {
                notes.add("gdb ran %d of the %d tests that crashed or hung; for another, run `air cpp debug TEST`."
                        .formatted(MOST_TESTS, suspects.size()));
            }
        } catch (AirException | IOException e) {
            job.request().cancellation().throwIfCancelled();
            notes.add("A test that crashed or hung has no stack: " + e.getMessage());
        }
        List<Crash> crashes = tested.crashes().stream()
                .map(crash ->
                        new Crash(crash.test(), crash.reason(), frames.getOrDefault(crash.test(), crash.frames())))
                .toList();
        List<Diagnostic> diagnostics = Stream.concat(
                        tested.diagnostics().stream().filter(found -> !superseded.contains(found)),
                        job.request().findings().report(faults.diagnostics()).stream())
                .toList();
        return tested.withDiagnostics(diagnostics)
                .withTests(tested.tests(), crashes)
                .withNotes(List.copyOf(notes));
    }

    private void runAgain(ListedTest test, TestResult first) throws IOException {
        Duration took = Duration.ofMillis(requireNonNullElse(first.durationMs(), 0L));
        boolean hung = timedOut(first);
        if (!hung && took.compareTo(LONGEST_WAIT_FOR_CRASH) > 0) {
            notes.add("%s takes too long to run again; for its stack, run `air cpp debug` with it and a --timeout."
                    .formatted(test.name()));
            return;
        }
        Duration limit = hung
                ? Collections.min(List.of(took.plusSeconds(1), LONGEST_WAIT_FOR_HANG))
                : took.multipliedBy(2).plusSeconds(10);
        var again = Investigation.of(
                new Subject(test.name(), test.launch(), limit), Questions.NONE, job.tree(), job.request());
        notes.addAll(test.caveats());
        Trace.Outcome outcome = again.outcome();
        if (hung ? outcome == Trace.Outcome.EXITED : outcome != Trace.Outcome.CRASHED) {
            notes.add("%s did not %s again when it ran by itself under gdb. Try `--sanitize %s`."
                    .formatted(test.name(), hung ? "hang" : "crash", hung ? "thread" : "address,undefined"));
            return;
        }
        frames.put(test.name(), again.frames());
        if (again.isPlaced()) {
            String part = CTestLog.partOf(test.name());
            List<Diagnostic> echoes = tested.diagnostics().stream()
                    .filter(found -> Fault.isPartOf(found, part) && Echoes.isOne(found))
                    .toList();
            superseded.addAll(echoes);
            again.faultBeside(tested.diagnostics())
                    .ifPresent(fault -> Echoes.fold(echoes, faults.add(fault.partOf(part))));
        }
        again.caveats().forEach(caveat -> notes.add(test.name() + ": " + caveat));
    }
}
