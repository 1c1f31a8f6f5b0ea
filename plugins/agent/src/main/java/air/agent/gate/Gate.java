package air.agent.gate;

import static java.util.stream.Collectors.joining;

import air.engine.api.RunContext;
import air.engine.api.StepTool;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.verification.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;

/** The completion gate. It goes by what the host has run and recorded, and never reads what the model says. */
public record Gate(Request request) implements StepTool {

    private static final String FEEDBACK = """
            Air verified the project, and it failed (round %d of %d).

            %s

            Fix the cause; removing or weakening a test will not pass. If you cannot, say what is in the way.""";

    enum Verdict {
        NOT_NEEDED,
        PASSED,
        SKIPPED,
        RETRY
    }

    @Override
    public JsonNode run(RunContext run, JsonNode input) {
        Work work = Work.of(run, request.json());
        List<String> typed = commandsOf(work.verify(input));
        var records = new Records(request, work);
        boolean due = !typed.isEmpty()
                || !input.path("if_needed").booleanValue()
                || work.hasFailedTheGate()
                || !work.changedFiles().isEmpty()
                || hasFailed(records);
        Verdict verdict = due ? judge(work, records, inspect(work, records, typed, input), input) : Verdict.NOT_NEEDED;
        return JsonNodeFactory.instance
                .objectNode()
                .put("verdict", verdict.name().toLowerCase(Locale.ROOT));
    }

    private boolean hasFailed(Records records) {
        if (!records.failedVerifications().isEmpty()) {
            return true;
        }
        List<String> failed = records.toolsThatFailed();
        if (failed.isEmpty()) {
            return false;
        }
        try {
            return request.tools().list().stream().anyMatch(tool -> !tool.isReadOnly() && failed.contains(tool.name()))
                    && request.verifiers().applicable(JsonNodeFactory.instance.objectNode()).stream()
                            .anyMatch(verifier -> failed.contains(verifier.tool()));
        } catch (AirException untrusted) {
            // The model cannot have called a verifier that waits for trust, and the run has changed nothing.
            return false;
        }
    }

    private List<Result> inspect(Work work, Records records, List<String> typed, JsonNode input) {
        if (typed.isEmpty() && !input.path("required").asBoolean(true)) {
            return List.of(records.finding(
                    "verification",
                    Outcome.SKIPPED,
                    "it is not required. Risk: the change was neither built nor tested"));
        }
        RunContext run = work.run();
        List<String> commands =
                typed.isEmpty() ? request.config(GateSettings.class).verify() : typed;
        var checker = new Checker(request, run, work.memory(), records);
        var inspection = new Inspection(
                request, work, records, checker, new KnownTests(request, work, records), optionsOf(input));
        while (true) {
            try {
                List<Result> results = commands.isEmpty() ? inspection.byVerifiers() : inspection.byCommands(commands);
                checker.requireSameTree();
                return results;
            } catch (Checker.Outdated e) {
                request.warn("the project changed during its verification, which starts again");
            } catch (Unverifiable e) {
                run.report(List.of(
                        records.finding(e.check(), Outcome.FAILED, e.reason()).check()));
                throw new AirException(ErrorKinds.TOOL, "the result cannot be verified: " + e.reason(), e);
            }
        }
    }

    private Verdict judge(Work work, Records records, List<Result> results, JsonNode input) {
        RunContext run = work.run();
        run.report(results.stream().map(Result::check).toList());
        List<Result> failures = results.stream().filter(Result::failed).toList();
        if (!failures.isEmpty()) {
            sendBack(
                    run,
                    work.memory(),
                    records,
                    failures,
                    input.path("max_rounds")
                            .asInt(request.config(GateSettings.class).maxRounds()));
            return Verdict.RETRY;
        }
        // A verifier may skip itself while others run the tests. Only the gate's own finding says that none did.
        List<Result> gaps =
                results.stream().filter(result -> result.toolRunId() == null).toList();
        if (!gaps.isEmpty() && !input.path("fallback_allowed").booleanValue()) {
            throw new AirException(
                    ErrorKinds.TOOL,
                    "the result is not verified, and fallback_allowed is off: "
                            + gaps.get(0).check().notes());
        }
        return gaps.isEmpty() ? Verdict.PASSED : Verdict.SKIPPED;
    }

    private void sendBack(RunContext run, Memory memory, Records records, List<Result> failures, int most) {
        String explanation =
                failures.stream().map(failure -> explain(failure, records)).collect(joining("\n\n"));
        String reasons = failures.stream().map(Gate::headline).collect(joining("; "));
        if (memory.rounds() >= most) {
            // The error and the checks may reach a model, as a worker's result does. A warning does not.
            failures.forEach(failure -> Inspection.wayOutOf(failure).ifPresent(request::warn));
            JsonNode detail = JsonNodeFactory.instance.objectNode().put("explanation", explanation);
            throw new AirException(
                    AirError.of(ErrorKinds.TOOL, "the verification failed: " + reasons)
                            .withDetail(detail),
                    null);
        }
        memory.beginRound();
        request.warn("the verification failed, and goes back to the model (round %d of %d): %s"
                .formatted(memory.rounds(), most, reasons));
        run.tell(FEEDBACK.formatted(memory.rounds(), most, explanation));
    }

    private String explain(Result failure, Records records) {
        if (failure.toolRunId() == null) {
            return headline(failure);
        }
        Records.ToolRun call = records.toolRun(failure.toolRunId());
        return call.isCommand()
                ? (headline(failure) + "\n" + Digest.ofCommand(call.outputJson())).strip()
                : failure.check().name() + " "
                        + Digest.brief(request.tools()
                                .digest(call.toolName(), call.outputJson())
                                .orElse("failed"));
    }

    private static String headline(Result result) {
        return result.check().name() + ": " + result.check().notes();
    }

    /** The gate judges a lack of tests by itself. */
    private static ObjectNode optionsOf(JsonNode input) {
        ObjectNode options = input.get("options") instanceof ObjectNode given
                ? given.deepCopy()
                : JsonNodeFactory.instance.objectNode();
        return options.put("allow_no_tests", true);
    }

    private static List<String> commandsOf(JsonNode verify) {
        if (verify.isMissingNode() || verify.isNull()) {
            return List.of();
        }
        List<JsonNode> lines = verify.isArray() ? verify.valueStream().toList() : List.of(verify);
        if (lines.stream().anyMatch(line -> !line.isTextual() || line.asText().isBlank())) {
            throw new AirException(ErrorKinds.USAGE, "the gate's input verify must be a shell line, or a list of them");
        }
        return lines.stream().map(JsonNode::asText).toList();
    }
}
