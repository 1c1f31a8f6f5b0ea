package air.spi.verification;

import air.spi.evidence.Diagnostic;
import java.util.List;
import java.util.stream.Stream;

/**
 * The output of every verifier, and of any tool that declares {@code output: verification}. The host adds
 * {@code status} and {@code session_id} to its JSON. For a verifier it also adds what is new since the last check, and
 * records evidence for the tree that it checked.
 *
 * @param steps what was done, in order, including what was skipped
 * @param diagnostics what was found, as {@code Findings} or {@code Processes} returned it
 * @param tests each test that was run or skipped
 * @param crashes each test that a signal ended
 * @param limits what the caller's options left unchecked; with any, the result does not hold for the whole project
 * @param notes what else the user should know, a sentence each
 */
public record Verification(
        List<Step> steps,
        List<Diagnostic> diagnostics,
        List<TestResult> tests,
        List<Crash> crashes,
        List<String> limits,
        List<String> notes) {

    /** Copies the lists. */
    public Verification {
        steps = List.copyOf(steps);
        diagnostics = List.copyOf(diagnostics);
        tests = List.copyOf(tests);
        crashes = List.copyOf(crashes);
        limits = List.copyOf(limits);
        notes = List.copyOf(notes);
    }

    /** A verification of nothing, to add to. */
    public static Verification empty() {
        return new Verification(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
    }

    /** A verification of one step and its diagnostics. */
    public static Verification of(Step step, List<Diagnostic> diagnostics) {
        return new Verification(List.of(step), diagnostics, List.of(), List.of(), List.of(), List.of());
    }

    /** This verification followed by another. */
    public Verification and(Verification next) {
        return new Verification(
                concat(steps, next.steps),
                concat(diagnostics, next.diagnostics),
                concat(tests, next.tests),
                concat(crashes, next.crashes),
                concat(limits, next.limits),
                concat(notes, next.notes));
    }

    /** This verification with these diagnostics in the place of its own. */
    public Verification withDiagnostics(List<Diagnostic> others) {
        return new Verification(steps, others, tests, crashes, limits, notes);
    }

    /** This verification with these tests and crashes in the place of its own. */
    public Verification withTests(List<TestResult> results, List<Crash> crashed) {
        return new Verification(steps, diagnostics, results, crashed, limits, notes);
    }

    /** This verification with further limits. */
    public Verification withLimits(List<String> more) {
        return new Verification(steps, diagnostics, tests, crashes, concat(limits, more), notes);
    }

    /** This verification with further notes. */
    public Verification withNotes(List<String> more) {
        return new Verification(steps, diagnostics, tests, crashes, limits, concat(notes, more));
    }

    /** Whether a step or a test failed. Diagnostics alone fail nothing. */
    public boolean failed() {
        return steps.stream().anyMatch(step -> step.status() == Outcome.FAILED)
                || tests.stream().anyMatch(test -> test.status() == Outcome.FAILED);
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
