package air.engine.runs;

import air.engine.api.Compactor;
import air.engine.api.EngineEvent;
import air.engine.api.ModelFailure;
import air.engine.calls.Toolbox;
import air.engine.chains.Outcomes;
import air.engine.chains.Step;
import air.engine.conversation.Blocks;
import air.engine.conversation.Conversation;
import air.engine.conversation.OlderPart;
import air.engine.conversation.Turn;
import air.engine.log.History;
import air.engine.log.Recorder;
import air.engine.log.Texts;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The handlers that ask a model. */
record ModelSteps(Run run, Step step, Cancellation cancellation) {

    private static final long LEAST_RESULT_BYTES = 2 << 10;
    private static final long BUDGET_WITHOUT_LIMIT = 100_000;

    /** Compacts first if the request is too long, or the provider has said of the last attempt that it was. */
    StepResult chat(boolean overflowed) {
        run.closeOpenCalls("the chain went on without it");
        if (!run.state.awaitsReply) {
            run.tell(prompt());
        }
        Conversation conversation = run.conversation();
        Toolbox toolbox = run.toolboxOf(step.id());
        String system = run.systemPromptOf(step);
        makeRoom(conversation, Blocks.tokensOf(system) + toolbox.tokens(), overflowed);
        Turn reply = new ModelTurn(run, step, conversation, system, toolbox.specs(), cancellation).take();
        String text = Blocks.textOf(reply.blocks(), "text");
        boolean ends = conversation.openCalls().isEmpty();
        if (ends && text.isBlank()) {
            // After its calls some models have nothing to add. In place of any answer, silence is a fault.
            String silence = run.models.of(step).name() + " ended its turn without a word";
            if (run.state.offeredBy == null) {
                throw ModelFailure.lasting(silence);
            }
            run.request.warn(silence);
        }
        run.state.awaitsReply = false;
        run.state.offeredBy = step.id();
        run.state.text = text;
        return new StepResult(
                Recorder.object().put("text", text), "chat_history", ends ? Outcomes.ANSWERED : Outcomes.TOOL_CALL);
    }

    /** A route has a conversation of its own, since its answer is control flow. */
    StepResult route() {
        List<String> choices = step.branches().stream()
                .map(Step.Branch::when)
                .filter(Objects::nonNull)
                .toList();
        String system = (run.systemPromptOf(step) + "\n\nAnswer with exactly one of these, and nothing else: "
                        + String.join(", ", choices))
                .strip();
        var aside = new Conversation(run.request, run.recorder, run.state.requestId, History.EMPTY);
        aside.addUser(List.of(Blocks.text(prompt())));
        reportSize(aside.tokens(Blocks.tokensOf(system)));
        String answer = Blocks.textOf(
                new ModelTurn(run, step, aside, system, List.of(), cancellation)
                        .take()
                        .blocks(),
                "text");
        String bare = answer.replaceAll("^[\\s*`\"']+|[\\s*`\"'.!]+$", "");
        Optional<String> choice =
                choices.stream().filter(bare::equalsIgnoreCase).findFirst();
        if (choice.isEmpty() && choices.size() == step.branches().size()) {
            throw ModelFailure.lasting(
                    "the model chose none of %s, but answered: %s".formatted(choices, Texts.start(answer, 200)));
        }
        return new StepResult(Recorder.object().put("choice", choice.orElse(bare)), "string", choice.orElse(bare));
    }

    /** Summarises the whole conversation, between two runs. Says whether there was anything to summarise. */
    boolean compactAll(Models.Served model) {
        List<String> compactors = compactors();
        if (compactors.isEmpty()) {
            throw new AirException(ErrorKinds.PLUGIN, "no available plugin compacts conversations");
        }
        long fixed = Blocks.tokensOf(run.systemPromptOf(step))
                + run.toolboxOf(step.id()).tokens();
        long budget = model.requestBudget() == 0 ? BUDGET_WITHOUT_LIMIT : model.requestBudget();
        Optional<OlderPart> all = OlderPart.whole(run.conversation(), model.name(), budget, fixed);
        all.ifPresent(part -> {
            Compactor compactor = run.request.extensions().get(Compactor.class, compactors.get(0));
            run.conversation().summarize(compactor.compact(part), null);
            run.recorder.save();
        });
        return all.isPresent();
    }

    /** Whoever installs one wants it used, so Air's own comes last. */
    private List<String> compactors() {
        return run.request.extensions().names(Compactor.class).stream()
                .sorted(Comparator.comparing(name -> name.startsWith("agent.")))
                .toList();
    }

    private String prompt() {
        String prompt = run.templates().text(step.prompt());
        if (prompt.isBlank()) {
            throw new AirException(
                    ErrorKinds.USAGE, "the step " + step.id() + " has nothing to ask the model: its prompt is empty");
        }
        return prompt;
    }

    private void makeRoom(Conversation conversation, long fixed, boolean overflowed) {
        Models.Served model = run.models.of(step);
        long size = conversation.tokens(fixed);
        reportSize(size);
        // After an overflow the window is known to be smaller than this request, whatever the settings say.
        long budget = overflowed && (model.requestBudget() == 0 || size <= model.requestBudget())
                ? size / 2
                : model.requestBudget();
        run.state.resultRoom = model.requestBudget() == 0
                ? 0
                : Math.max(LEAST_RESULT_BYTES, Blocks.bytesFor((model.requestBudget() - fixed) * 2 / 5));
        List<String> compactors = compactors();
        if (budget == 0 || size <= budget || compactors.isEmpty() || !run.state.resumable) {
            return;
        }
        OlderPart.of(conversation, model.name(), budget, fixed, run.state::addUsage)
                .ifPresent(older -> {
                    run.recorder.save();
                    String summary = run.request
                            .extensions()
                            .get(Compactor.class, compactors.get(0))
                            .compact(older);
                    conversation.summarize(
                            summary, older.shouldPin(run.state.requestMessage) ? run.state.requestMessage : null);
                    reportSize(conversation.tokens(fixed));
                });
    }

    private void reportSize(long tokens) {
        Models.Served model = run.models.of(step);
        run.recorder
                .ofStep(EngineEvent.Kind.TOKEN_USAGE, step)
                .put("token_used", tokens)
                .put("token_size", model.info().contextWindow())
                .put("model_name", model.name().name());
    }
}
