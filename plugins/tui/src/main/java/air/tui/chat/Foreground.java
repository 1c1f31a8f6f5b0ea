package air.tui.chat;

import air.agent.api.Agent;
import air.agent.api.Prompt;
import air.agent.api.TaskRunner;
import air.engine.api.Engine;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.spi.Fork;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import air.spi.tools.ToolCall;
import air.tui.display.Display;
import air.tui.story.Checks;
import air.tui.story.Standing;
import air.tui.story.Standing.Mode;
import air.tui.text.Look;
import air.tui.text.Row;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the main agent does for the user, one thing at a time. What happens meanwhile reaches the display through the log. */
final class Foreground {
    private static final String NO_MODEL = """
            No model is set. /check works without one; for the rest, choose:
              /model anthropic/NAME   with ANTHROPIC_API_KEY
              /model openai/NAME      with OPENAI_API_KEY or OPENAI_BASE_URL
            To keep it, set AIR_MODEL, or engine.model in %s.""";

    private final Request command;
    private final OpenSession session;
    private final Display display;
    private volatile @Nullable String chosenModel;
    private volatile Optional<String> model;
    private volatile Mode mode = Mode.DIRECT;

    Foreground(Request command, OpenSession session, Display display, @Nullable String chosenModel) {
        this.command = command;
        this.session = session;
        this.display = display;
        this.chosenModel = chosenModel;
        this.model = currentModel();
    }

    private @Nullable String model() {
        return model.orElse(null);
    }

    /** Null while it is that of the configuration, which may change. */
    @Nullable
    String chosenModel() {
        return chosenModel;
    }

    /** Goes on with the model that was named for the open conversation, unless the user has named another. */
    void recallModel() {
        if (chosenModel == null) {
            try (Fork.Opened work = session.work(() -> false)) {
                chosenModel = Agent.of(work).chosenModel().orElse(null);
            }
            model = currentModel();
        }
    }

    Mode mode() {
        return mode;
    }

    Standing withChoices(Standing standing) {
        return standing.choosing(model.orElse(""), mode);
    }

    /** Says now, and not at the first prompt, what keeps the model from being asked. */
    void checkModel() {
        if (model.isEmpty()) {
            display.show(Row.marked(
                    Look.WARY.of("! "),
                    Look.PLAIN,
                    NO_MODEL.formatted(command.home().resolve("config.yaml"))));
        } else {
            Agent.of(command).check(Prompt.of("?").withModel(model()));
        }
    }

    void chooseModel(String name) {
        if (!name.isEmpty()) {
            Agent.of(command).check(Prompt.of("?").withModel(name));
            chosenModel = name;
            model = currentModel();
        }
        model.ifPresentOrElse(
                now -> display.say(
                        "The model is " + now + "." + (name.isEmpty() ? " /model PROVIDER/NAME chooses another." : "")),
                this::checkModel);
    }

    void prompt(String text, Cancellation cancellation) {
        model = currentModel();
        if (model.isEmpty()) {
            checkModel();
            return;
        }
        Prompt prompt = Prompt.of(text).withModel(chosenModel);
        if (mode == Mode.DELEGATE) {
            prompt.delegating(true).leavingTasks();
        }
        Agent.of(command).check(prompt);
        session.openNew(prompt.title());
        display.tell(transcript -> transcript.expect(text));
        display.read(transcript -> transcript.tasks().news()).ifPresent(prompt::withNews);
        try (Fork.Opened work = session.work(cancellation)) {
            conclude(Agent.of(work).prompt(prompt, RunObserver.NONE), cancellation);
        }
    }

    /** Asks again what the last run waited for when the user left. */
    void resume(Cancellation cancellation) {
        try (Fork.Opened work = session.work(cancellation)) {
            if (work.approvals().waiting().stream()
                    .anyMatch(held -> held.taskId().isEmpty())) {
                Agent.of(work).resume(RunObserver.NONE).ifPresent(result -> conclude(result, cancellation));
            }
        }
    }

    void enterDirectMode() {
        mode = Mode.DIRECT;
        display.say("Direct mode: the agent edits your files, and tasks go on. /done ends it.");
    }

    void enterDelegateMode() {
        if (!canDelegate()) {
            throw new AirException(
                    ErrorKinds.PLUGIN, "delegate mode needs the plugin scheduler; see `air plugin list`");
        }
        mode = Mode.DELEGATE;
        display.say("Delegate mode: the agent plans tasks for workers. /direct ends it.");
    }

    /** Puts the tree through the completion gate, which records the evidence. */
    void done(Cancellation cancellation) {
        if (mode != Mode.DIRECT) {
            throw new AirException(ErrorKinds.USAGE, "/done ends direct mode, which /direct begins");
        }
        if (!canDelegate()) {
            check(cancellation);
            return;
        }
        session.openNew("/done");
        var input = JsonNodeFactory.instance.objectNode().put("fallback_allowed", true);
        try (Fork.Opened work = session.work(cancellation)) {
            conclude(Engine.of(work).attend(RunSpec.of("verification", input), RunObserver.NONE), cancellation);
        }
        if (!cancellation.isCancelled()) {
            enterDelegateMode();
        }
    }

    void check(Cancellation cancellation) {
        List<ToolCall> verifiers = command.verifiers().applicable(JsonNodeFactory.instance.objectNode());
        if (verifiers.isEmpty()) {
            throw new AirException(
                    ErrorKinds.USAGE, "no verifier applies to this project; `air check` says what they look for");
        }
        session.openNew("/check");
        try (Fork.Opened work = session.work(cancellation)) {
            verifiers.forEach(call -> work.tools().call(call).orElseThrow());
        }
    }

    void compact(Cancellation cancellation) {
        try (Fork.Opened work = session.work(cancellation)) {
            if (!Agent.of(work).compact(model())) {
                display.say("There is nothing to compact.");
            }
        }
    }

    private void conclude(RunResult result, Cancellation cancellation) {
        if (result.status() != RunResult.Status.SUSPENDED) {
            display.show(Checks.verdict(result));
        } else if (cancellation.isCancelled()) {
            try (Fork.Opened ending = session.work(() -> false)) {
                Engine.of(ending).cancel(result.requestId(), "cancelled");
            }
        } else {
            display.say("The run waits for you to come back, or for: air approve %s"
                    .formatted(result.approvalId().orElseThrow()));
        }
    }

    private boolean canDelegate() {
        return !command.extensions().names(TaskRunner.class).isEmpty();
    }

    private Optional<String> currentModel() {
        return Optional.ofNullable(chosenModel).or(() -> Engine.of(command).defaultModel());
    }
}
