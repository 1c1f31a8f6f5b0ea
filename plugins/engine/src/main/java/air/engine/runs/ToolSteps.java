package air.engine.runs;

import static java.util.Objects.requireNonNull;

import air.engine.api.Check;
import air.engine.api.RunContext;
import air.engine.api.StepTool;
import air.engine.api.UnsettledRun;
import air.engine.calls.Invoker;
import air.engine.calls.Suspension;
import air.engine.calls.Toolbox;
import air.engine.chains.Outcomes;
import air.engine.chains.Step;
import air.engine.chains.Templates;
import air.engine.conversation.Conversation;
import air.engine.log.Recorder;
import air.engine.log.RunLog;
import air.engine.log.RunState;
import air.engine.log.Texts;
import air.spi.Extensions;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import air.spi.tools.ToolCall;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The handlers that call tools. It is also the run as a {@link StepTool} sees it. */
final class ToolSteps implements RunContext {

    private static final int MOST_REPEATS = 10;

    private final Run run;
    private final Step step;
    private final Cancellation cancellation;
    private final Invoker invoker;

    private record Unsettled(
            String requestId,
            JsonNode input,
            List<String> changedFiles,
            List<String> verificationRuns,
            List<Check> verification,
            JsonNode memory)
            implements UnsettledRun {}

    /** The attempt's request is the run's, cancelled at the step's time limit. */
    ToolSteps(Run run, Step step, Request attempt) {
        this.run = run;
        this.step = step;
        this.cancellation = attempt.cancellation();
        Duration patience = Duration.ofMillis(run.observer.attends() ? run.settings.approvalWindowMs() : 0);
        this.invoker = new Invoker(
                attempt,
                step,
                run.state,
                run.recorder,
                run.changes,
                patience,
                run.observer::attends,
                run.definition.resumption());
    }

    /** Whatever becomes of a call is its result, and the model's to deal with. */
    StepResult executeCalls() {
        List<Conversation.OpenCall> open =
                run.state.offeredBy == null ? List.of() : run.conversation().openCalls();
        for (int i = 0; i < open.size(); i++) {
            cancellation.throwIfCancelled();
            try {
                ToolResult result = execute(open.get(i));
                run.answer(open.get(i), result);
                requireProgress(open.get(i), result);
            } catch (Suspension suspension) {
                open.stream()
                        .skip(i + 1)
                        .forEach(later -> resolve(later).ifPresent(call -> invoker.holdIfAsking(call, later.id())));
                throw suspension;
            }
        }
        cancellation.throwIfCancelled();
        return new StepResult(
                Recorder.object().put("calls", open.size()),
                "chat_history",
                open.isEmpty() ? Outcomes.NO_CALLS : Outcomes.TOOLS_EXECUTED);
    }

    StepResult callTool() {
        Templates templates = run.templates();
        JsonNode input = templates.value(step.input());
        if (step.tool().equals("shell.run")
                && step.input().path("command").isTextual()
                && input instanceof ObjectNode fields) {
            fields.put(
                    "command", templates.shellLine(step.input().path("command").asText()));
        }
        Extensions extensions = run.request.extensions();
        JsonNode output = extensions.names(StepTool.class).contains(step.tool())
                ? extensions.get(StepTool.class, step.tool()).run(this, input)
                : new StepCalls(run, step)
                        .outputOf(invoker.invoke(
                                ToolCall.of(step.tool(), input), run.request.newId(step.id()), Invoker.Caller.STEP));
        dropCall();
        return new StepResult(output, "json", Outcomes.TOOLS_EXECUTED);
    }

    @Override
    public String requestId() {
        return run.state.requestId;
    }

    @Override
    public ObjectNode memory() {
        return run.state.memory.withObjectProperty(step.id());
    }

    @Override
    public List<String> changedFiles() {
        return run.changes.files();
    }

    @Override
    public List<String> verificationRuns() {
        return List.copyOf(run.state.verificationRuns);
    }

    @Override
    public List<UnsettledRun> unsettledRuns() {
        var log = new RunLog(run.request.tables(), run.request.json());
        return run.state.unsettled.stream()
                .<UnsettledRun>map(id -> {
                    RunState earlier = log.state(id).orElseThrow();
                    return new Unsettled(
                            id,
                            log.created(id).orElseThrow().payloadJson().input(),
                            earlier.changedFiles,
                            earlier.verificationRuns,
                            earlier.verification,
                            earlier.memory.withObjectProperty(step.id()));
                })
                .toList();
    }

    /** An earlier outcome may be for another tree, so all that is taken over is an approval of the same call. */
    @Override
    public ToolResult verify(ToolCall call) {
        String earlier = run.state.callId;
        if (earlier != null
                && (run.hasRun(earlier)
                        || run.request
                                .approvals()
                                .find(earlier)
                                .filter(held -> held.tool().equals(call.tool()) && covers(held.input(), call.input()))
                                .isEmpty())) {
            dropCall();
        }
        ToolResult result = invoker.invoke(call, run.request.newId(step.id()), Invoker.Caller.VERIFICATION);
        cancellation.throwIfCancelled();
        return result;
    }

    @Override
    public void report(List<Check> verification) {
        run.state.verification = List.copyOf(verification);
    }

    @Override
    public void tell(String text) {
        run.tell(text);
    }

    @Override
    public Optional<String> model() {
        return Optional.ofNullable(run.definition.model());
    }

    @Override
    public boolean isUserLine(String line) {
        return run.definition.isUserLine(line);
    }

    @Override
    public void expectChanges() {
        run.changes.expect();
        run.recorder.save();
    }

    @Override
    public void suspendFor(String approvalId) {
        run.state.approvalId = approvalId;
        throw new Suspension(run.request.approvals().find(approvalId).orElseThrow());
    }

    private ToolResult execute(Conversation.OpenCall open) {
        Optional<ToolCall> call = resolve(open);
        if (call.isPresent()) {
            return invoker.invoke(call.get(), open.id(), Invoker.Caller.MODEL);
        }
        String malformed = open.malformed();
        String why = malformed != null
                ? "The input is not one whole JSON object, so nothing ran. If it was cut off, do the work in smaller steps. It began: "
                        + Texts.start(malformed, 200)
                : "There is no tool " + open.name() + " here. There are: "
                        + toolbox().names();
        var result = ToolResult.failed(AirError.of(ErrorKinds.USAGE, why));
        invoker.report(
                ToolCall.of(toolbox().realName(open.name()).orElse(open.name()), open.input()),
                open.id(),
                result,
                Invoker.Caller.MODEL);
        return result;
    }

    private void requireProgress(Conversation.OpenCall call, ToolResult result) {
        int failed = result.error() == null ? 0 : Objects.hash(call.name(), call.input());
        run.state.repeats = failed == run.state.failedCall ? run.state.repeats + 1 : 1;
        run.state.failedCall = failed;
        if (result.error() != null && run.state.repeats >= MOST_REPEATS) {
            throw new AirException(
                    ErrorKinds.TOOL,
                    "the model is stuck: it has made the same failing call of %s %d times"
                            .formatted(call.name(), MOST_REPEATS));
        }
    }

    private Optional<ToolCall> resolve(Conversation.OpenCall open) {
        return toolbox()
                .realName(open.name())
                .filter(name -> open.malformed() == null)
                .map(name -> ToolCall.of(name, open.input()).from(open.messageId()));
    }

    private Toolbox toolbox() {
        return run.toolboxOf(requireNonNull(run.state.offeredBy));
    }

    private void dropCall() {
        if (run.state.callId != null) {
            run.request.approvals().withdraw(run.state.callId);
            run.state.callId = null;
        }
    }

    /** A held input has its schema's defaults too. */
    private static boolean covers(JsonNode held, JsonNode given) {
        return given.propertyStream().allMatch(field -> field.getValue().equals(held.path(field.getKey())));
    }
}
