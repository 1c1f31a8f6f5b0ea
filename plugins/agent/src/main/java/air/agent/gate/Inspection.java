package air.agent.gate;

import static java.util.stream.Collectors.toSet;

import air.engine.api.RunContext;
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

/** One look at the tree: its verification, held against all that has failed during the run. */
record Inspection(Request request, RunContext run, Memory memory, Records records, Checker checker) {

    private static final String TESTS = "tests";
    private static final String VERIFICATION = "verification";

    /** The options that choose how a project is built. A test that failed under them has to pass under them. */
    private static final List<String> BUILD_OPTIONS = List.of("preset", "sanitize");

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
        if (!missing(failedUnderVerifiers(), witnesses).isEmpty()) {
            // The commands are the user's measure, so a verifier is only asked whether those tests still run.
            probes(applicable()).forEach(probe -> witnesses.add(checker.resultOf(probe)));
        }
        lostTests(witnesses).ifPresent(results::add);
        return results;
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
        return results;
    }

    private List<ToolCall> applicable() {
        try {
            return request.verifiers().applicable(true);
        } catch (AirException e) {
            throw e.error().kind().equals(ErrorKinds.PERMISSION) ? new Unverifiable(VERIFICATION, e.getMessage()) : e;
        }
    }

    /** Each verifier as {@code air check} runs it, and again for each other build in which a test has failed. */
    private List<Checker.Probe> probes(List<ToolCall> verifiers) {
        var probes = new LinkedHashMap<String, Checker.Probe>();
        List<Records.ToolRun> failures = records.failedVerifications();
        for (ToolCall verifier : verifiers) {
            probes.put(verifier.tool(), new Checker.Probe(verifier.tool(), verifier));
            for (Records.ToolRun failure : failures) {
                ObjectNode build = failure.inputJson().<ObjectNode>deepCopy().retain(BUILD_OPTIONS);
                build.removeIf(option -> option.isArray() && option.isEmpty());
                JsonNode input = verifier.input().<ObjectNode>deepCopy().setAll(build);
                if (familyOf(failure.toolName()).equals(familyOf(verifier.tool()))
                        && !input.equals(verifier.input())
                        && failedAmong(records.verificationOf(failure).tests().stream())
                                .findAny()
                                .isPresent()) {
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
        Stream<TestResult> underCommands = memory.failedCommands().stream().flatMap(this::testsOf);
        List<String> lost = missing(Stream.concat(failedUnderVerifiers(), failedAmong(underCommands)), results);
        return lost.isEmpty()
                ? Optional.empty()
                : failure(
                        TESTS,
                        Digest.some(lost)
                                + " failed during this run, and no longer ran. A test that is removed, renamed or skipped still counts as failed");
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
                        failure(failure.toolName(), "it failed during this run, and no longer applies to the project"))
                .or(() -> verifiers.isEmpty() && memory.rounds() > 0
                        ? failure(VERIFICATION, "it failed during this run, and now nothing can check the project")
                        : Optional.empty());
    }

    /** A failure if there were tests once, and otherwise a skipped check if there are none. */
    private Optional<Result> lackOfTests(List<ToolCall> verifiers, List<Result> results) {
        var former = new FormerTests(request);
        List<TestResult> tests = testsOf(results).toList();
        if (tests.stream().anyMatch(test -> test.status() == Outcome.PASSED)) {
            return verifiers.stream()
                    .filter(verifier -> verifier.input().has("allow_no_tests"))
                    .filter(verifier -> ranIn(results.stream()
                                    .filter(result -> result.check().name().equals(verifier.tool()))
                                    .toList())
                            .isEmpty())
                    .flatMap(verifier -> former.ranBefore(verifier.tool()).stream())
                    .findFirst()
                    .flatMap(known -> failure(TESTS, known + ", and now runs none"));
        }
        Optional<String> known = tests.isEmpty()
                ? former.ranBefore("*").or(() -> former.lostThrough(run.changedFiles()))
                : Optional.of("the project has some, which were all skipped");
        if (known.isPresent()) {
            return failure(TESTS, "no test ran, though " + known.get());
        }
        return Optional.of(
                verifiers.isEmpty()
                        ? records.finding(
                                VERIFICATION,
                                Outcome.SKIPPED,
                                "no verifier applies to this project, and neither --verify nor agent.verify is set. Risk: the change was neither built nor tested")
                        : records.finding(
                                TESTS,
                                Outcome.SKIPPED,
                                "the project has no tests that a verifier runs. Risk: nothing shows that the change behaves as it should"));
    }

    private Stream<String> failedUnderVerifiers() {
        return failedAmong(
                records.failedVerifications().stream().flatMap(call -> records.verificationOf(call).tests().stream()));
    }

    private List<String> missing(Stream<String> names, List<Result> results) {
        List<String> wanted = names.distinct().toList();
        Set<String> ran = wanted.isEmpty() ? Set.of() : ranIn(results);
        return wanted.stream().filter(name -> !ran.contains(name)).toList();
    }

    private Set<String> ranIn(List<Result> results) {
        return testsOf(results)
                .filter(test -> test.status() != Outcome.SKIPPED)
                .map(TestResult::name)
                .collect(toSet());
    }

    private Stream<TestResult> testsOf(List<Result> results) {
        return results.stream()
                .flatMap(result -> Stream.ofNullable(result.toolRunId()))
                .flatMap(this::testsOf);
    }

    private Stream<TestResult> testsOf(String toolRunId) {
        Records.ToolRun call = records.toolRun(toolRunId);
        return call.isCommand()
                ? request
                        .artifacts()
                        .find(call.outputJson().path("stdout_artifact_id").asText())
                        .stream()
                        .flatMap(log -> CTestLines.read(log).stream())
                : records.verificationOf(call).tests().stream();
    }

    private Optional<Result> failure(String name, String notes) {
        return Optional.of(records.finding(name, Outcome.FAILED, notes));
    }

    private static Stream<String> failedAmong(Stream<TestResult> tests) {
        return tests.filter(test -> test.status() == Outcome.FAILED).map(TestResult::name);
    }

    private static boolean anyFailed(List<Result> results) {
        return results.stream().anyMatch(Result::failed);
    }

    /** A verifier answers for the tools beside it, as {@code cpp.check} does for {@code cpp.test}. */
    private static String familyOf(String tool) {
        return tool.substring(0, tool.indexOf('.'));
    }
}
