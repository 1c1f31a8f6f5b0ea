package air.agent.gate;

import static java.util.stream.Collectors.toSet;

import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolCall;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One look at the tree: its verification, held against all that is known to have failed. */
record Inspection(Request request, Work work, Records records, Checker checker, KnownTests known, ObjectNode options) {

    private static final String TESTS = "tests";
    private static final String VERIFICATION = "verification";
    private static final String STILL_FAILED = "A test that is removed, renamed or skipped still counts as failed";
    private static final String FAILED_BEFORE = "failed during this run or earlier";
    private static final String NO_TEST_RAN = "no test ran, though ";

    /** What to do if a loss that the gate has found is intended. It is for the user alone: a model must not learn it. */
    static Optional<String> wayOutOf(Result failure) {
        String notes = failure.toolRunId() == null ? failure.check().notes() : "";
        if (notes.startsWith(NO_TEST_RAN)) {
            return Optional.of(
                    "if the project is meant to run no tests, give --verify or agent.verify a line that does not run CTest");
        }
        return notes.contains(FAILED_BEFORE) || notes.endsWith(STILL_FAILED)
                ? Optional.of(
                        "if what failed is meant to be gone, run `air check` yourself; a later run without --continue is then not held to it")
                : Optional.empty();
    }

    /** Runs the commands, up to the first that fails. */
    List<Result> byCommands(List<String> lines) {
        var results = new ArrayList<Result>();
        for (String line : lines) {
            results.add(checker.command(line));
            if (anyFailed(results)) {
                return results;
            }
        }
        List<Result> witnesses = new ArrayList<>(results);
        if (missing(known.failedUnder(lines), results).isEmpty()
                && !missing(Stream.concat(known.failedUnderHost(), known.failingInShell()), results)
                        .isEmpty()) {
            // The commands are the user's measure, so a verifier is only asked whether those tests still run.
            probes(applicable()).forEach(probe -> witnesses.add(checker.resultOf(probe)));
        }
        lostTests(witnesses).or(() -> idleCTest(results)).ifPresent(results::add);
        return namingUnrunTests(results);
    }

    List<Result> byVerifiers() {
        List<ToolCall> verifiers = applicable();
        var results = new ArrayList<>(
                probes(verifiers).stream().map(checker::resultOf).toList());
        if (!anyFailed(results)) {
            lostTests(results)
                    .or(() -> lostVerifier(verifiers))
                    .or(() -> lackOfTests(verifiers, results))
                    .ifPresent(results::add);
        }
        return namingUnrunTests(results);
    }

    private List<ToolCall> applicable() {
        try {
            return request.verifiers().applicable(options);
        } catch (AirException e) {
            throw e.error().kind().equals(ErrorKinds.PERMISSION) ? new Unverifiable(VERIFICATION, e.getMessage()) : e;
        }
    }

    /** Each verifier as {@code air check} runs it, and again for each other build in which a test has failed. */
    private List<Checker.Probe> probes(List<ToolCall> verifiers) {
        var probes = new LinkedHashMap<String, Checker.Probe>();
        List<Records.ToolRun> failures = known.failures();
        for (ToolCall verifier : verifiers) {
            probes.put(verifier.tool(), new Checker.Probe(verifier.tool(), verifier));

            for (Records.ToolRun failure : failures) {
                ObjectNode build = request.verifiers().buildOf(verifier.tool(), failure.inputJson());
                JsonNode input = verifier.input().<ObjectNode>deepCopy().setAll(build);
                if (familyOf(failure.toolName()).equals(familyOf(verifier.tool())) && !input.equals(verifier.input())) {
                    String name = verifier.tool() + " " + request.json().text(build);
                    probes.put(
                            name,
                            new Checker.Probe(
                                    name, ToolCall.of(verifier.tool(), input).asVerifier()));
                }
            }
        }
        return List.copyOf(probes.values());
    }

    private Optional<Result> lostTests(List<Result> results) {
        List<String> lost = missing(known.failedUnderHost(), results);
        if (!lost.isEmpty()) {
            return failure(TESTS, Digest.some(lost) + " " + FAILED_BEFORE + ", and no longer ran. " + STILL_FAILED);
        }
        List<String> unseen = missing(known.failingInShell(), results);
        return unseen.isEmpty()
                ? Optional.empty()
                : failure(
                        TESTS,
                        Digest.some(unseen)
                                + " failed in the shell, and has not been seen to pass since, here or in the full output of CTest. "
                                + STILL_FAILED);
    }

    private Optional<Result> lostVerifier(List<ToolCall> verifiers) {
        Set<String> families =
                verifiers.stream().map(call -> familyOf(call.tool())).collect(toSet());
        return records.failedVerifications().stream()
                .filter(failure -> !families.contains(familyOf(failure.toolName()))
                        && (verifiers.isEmpty()
                                || records.evidenceOf(failure.id()).isPresent()))
                .findFirst()
                .flatMap(failure ->
                        failure(failure.toolName(), "it " + FAILED_BEFORE + ", and no longer applies to the project"))
                .or(() -> verifiers.isEmpty() && work.hasFailedTheGate()
                        ? failure(VERIFICATION, "it " + FAILED_BEFORE + ", and now nothing can check the project")
                        : Optional.empty());
    }

    /** A failure if there were tests once, and otherwise a skipped check if there are none. */
    private Optional<Result> lackOfTests(List<ToolCall> verifiers, List<Result> results) {
        var former = new FormerTests(request);
        if (!ranIn(results).isEmpty()) {
            return verifiers.stream()
                    .filter(verifier -> verifier.input().has("allow_no_tests"))
                    .filter(verifier -> ranIn(results.stream()
                                    .filter(result -> result.check().name().equals(verifier.tool()))
                                    .toList())
                            .isEmpty())
                    .flatMap(verifier -> former.ranBefore(verifier.tool()).stream())
                    .findFirst()
                    .flatMap(proof -> failure(TESTS, proof + ", and now runs none"));
        }
        return formerTests(results)
                .or(() -> Optional.of(
                        verifiers.isEmpty()
                                ? records.finding(
                                        VERIFICATION,
                                        Outcome.SKIPPED,
                                        "no verifier applies to this project, and neither --verify nor agent.verify is set. Risk: the change was neither built nor tested")
                                : untested("the project has no tests that a verifier runs")));
    }

    /** The same for commands whose CTest ran nothing. Of any other command, only the exit code is known. */
    private Optional<Result> idleCTest(List<Result> results) {
        boolean idle = ranIn(results).isEmpty()
                && (testsOf(results).findAny().isPresent() || callsOf(results).anyMatch(records::foundNoTests));
        return idle
                ? formerTests(results)
                        .or(() -> new FormerTests(request).ranUnderCommand().flatMap(this::noTestRan))
                        .or(() -> Optional.of(untested("CTest found no tests")))
                : Optional.empty();
    }

    private Optional<Result> formerTests(List<Result> results) {
        var former = new FormerTests(request);
        Optional<String> proof = testsOf(results).findAny().isEmpty()
                ? former.ranBefore("*").or(() -> former.lostThrough(work.changedFiles()))
                : Optional.of("the project has some, which were all skipped");
        return proof.flatMap(this::noTestRan);
    }

    private Optional<Result> noTestRan(String proof) {
        return failure(TESTS, NO_TEST_RAN + proof);
    }

    private Result untested(String reason) {
        return records.finding(
                TESTS, Outcome.SKIPPED, reason + ". Risk: nothing shows that the change behaves as it should");
    }

    /** A pass names the tests that it skipped, and the first pass with tests also those that none lists any more. */
    private List<Result> namingUnrunTests(List<Result> results) {
        if (anyFailed(results)) {
            return results;
        }
        Set<String> listed = testsOf(results).map(TestResult::name).collect(toSet());
        List<String> gone =
                known.ran().distinct().filter(name -> !listed.contains(name)).toList();
        var named = new ArrayList<Result>();
        for (Result result : results) {
            List<String> own = testsOf(List.of(result)).map(TestResult::name).toList();
            if (own.isEmpty()) {
                named.add(result);
            } else {
                named.add(result.naming("skipped", missing(own.stream(), List.of(result)))
                        .naming("ran earlier, but not now", gone));
                gone = List.of();
            }
        }
        return named;
    }

    private List<String> missing(Stream<String> names, List<Result> results) {
        List<String> wanted = names.distinct().toList();
        Set<String> ran = wanted.isEmpty() ? Set.of() : ranIn(results);
        return wanted.stream().filter(name -> !ran.contains(name)).toList();
    }

    private Set<String> ranIn(List<Result> results) {
        return KnownTests.ranAmong(testsOf(results)).collect(toSet());
    }

    private Stream<TestResult> testsOf(List<Result> results) {
        return callsOf(results).flatMap(records::testsOf);
    }

    private Stream<Records.ToolRun> callsOf(List<Result> results) {
        return results.stream()
                .flatMap(result -> Stream.ofNullable(result.toolRunId()))
                .map(records::toolRun);
    }

    private Optional<Result> failure(String name, String notes) {
        return Optional.of(records.finding(name, Outcome.FAILED, notes));
    }

    private static boolean anyFailed(List<Result> results) {
        return results.stream().anyMatch(Result::failed);
    }

    /** A verifier answers for the tools beside it, as {@code cpp.check} does for {@code cpp.test}. */
    private static String familyOf(String tool) {
        return tool.substring(0, tool.indexOf('.'));
    }
}
