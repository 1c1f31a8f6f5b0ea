package air.engine.runs;

import static java.util.Objects.requireNonNull;

import air.engine.api.EngineEvent;
import air.engine.api.Message;
import air.engine.api.ModelCall;
import air.engine.api.ModelFailure;
import air.engine.api.ModelName;
import air.engine.api.Reply;
import air.engine.api.ToolSpec;
import air.engine.api.Usage;
import air.engine.chains.Step;
import air.engine.conversation.Blocks;
import air.engine.conversation.Conversation;
import air.engine.conversation.Turn;
import air.engine.log.Recorder;
import air.spi.errors.AirException;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** One call of a model, with its draft and its stream bracket. */
final class ModelTurn implements ModelCall {

    private final Run run;
    private final Step step;
    private final Models.Served served;
    private final Conversation conversation;
    private final String system;
    private final List<ToolSpec> tools;
    private final Cancellation cancellation;
    private final StringBuilder partial = new StringBuilder();
    private String draftId = "";
    private int chunks;

    ModelTurn(
            Run run,
            Step step,
            Conversation conversation,
            String system,
            List<ToolSpec> tools,
            Cancellation cancellation) {
        this.run = run;
        this.step = step;
        this.served = run.models.of(step);
        this.conversation = conversation;
        this.system = system;
        this.tools = tools;
        this.cancellation = cancellation;
    }

    /** Gives the stored reply. One that is cut off or refused, with no call to go on from, is stored and then fails. */
    Turn take() {
        draftId = conversation.beginReply();
        run.recorder.save();
        Reply reply = ask();
        if (chunks == 0) {
            publish(Blocks.textOf(reply.blocks(), "text"), Blocks.textOf(reply.blocks(), "thinking"));
        }
        Turn turn = conversation.addReply(draftId, model(), reply);
        ObjectNode end = run.recorder
                .ofStep(EngineEvent.Kind.STEP_STREAM_END, step)
                .put("chunk_count", chunks)
                .put("finish_reason", reply.finishReason())
                .setAll(whose());
        Usage usage = reply.usage();
        if (usage != null) {
            end.putObject("usage")
                    .put("prompt", usage.prompt())
                    .put("completion", usage.completion())
                    .put("total", usage.prompt() + usage.completion())
                    .put("cached", usage.cached());
            run.state.addUsage(usage);
        }
        if (reply.ending() != Reply.Ending.FINISHED && conversation.openCalls().isEmpty()) {
            run.state.text = Blocks.textOf(turn.blocks(), "text");
            throw ModelFailure.lasting(
                    model()
                            + (reply.ending() == Reply.Ending.REFUSED
                                    ? " declined to answer"
                                    : " reached its limit of output before it had finished; raise the provider's max_output_tokens"));
        }
        return turn;
    }

    @Override
    public ModelName model() {
        return served.name();
    }

    @Override
    public String system() {
        return system;
    }

    @Override
    public List<Message> messages() {
        return conversation.messagesFor(model());
    }

    @Override
    public List<ToolSpec> tools() {
        return tools;
    }

    @Override
    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void text(String delta) {
        publish(delta, "");
    }

    @Override
    public void thinking(String delta) {
        publish("", delta);
    }

    private Reply ask() {
        try {
            return requireNonNull(served.provider().complete(this), "the provider returned null");
        } catch (AirException e) {
            ObjectNode failed = Recorder.object().put("message_id", draftId);
            if (!partial.isEmpty()) {
                failed.putArray("partial_content_json").add(Blocks.text(partial.toString()));
            }
            run.recorder.add(
                    "assistant.message.failed",
                    failed.set("error", run.request.json().write(e.error())));
            throw e;
        }
    }

    private void publish(String text, String thinking) {
        if (text.isEmpty() && thinking.isEmpty()) {
            return;
        }
        partial.append(text);
        ObjectNode fields = whose().put("content", text)
                .put("thinking", thinking)
                .removeIf(value -> value.asText().isEmpty());
        ObjectNode delta = text.isEmpty()
                ? Recorder.object().put("type", "thinking_delta").put("thinking", thinking)
                : Recorder.object().put("type", "text_delta").put("text", text);
        run.recorder.chunk(
                step,
                fields,
                Recorder.object()
                        .put("message_id", draftId)
                        .put("sequence", chunks++)
                        .set("delta", delta));
    }

    private ObjectNode whose() {
        return Recorder.object()
                .put("model_name", model().name())
                .put("provider_type", served.info().providerType())
                .put("backend_id", model().provider());
    }
}
