package air.acp;

import air.acp.rpc.Connection;
import air.acp.rpc.RpcError;
import air.acp.updates.Cards;
import air.acp.updates.Content;
import air.acp.updates.TaskCards;
import air.acp.updates.Translator;
import air.acp.updates.Update;
import air.agent.api.Agent;
import air.agent.api.Prompt;
import air.engine.api.Engine;
import air.engine.api.EngineEvent;
import air.engine.api.RunResult;
import air.spi.Fork;
import air.spi.approvals.Approval;
import air.spi.errors.AirException;
import air.spi.events.Subscription;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A session that an editor has open. */
final class Conversation implements AutoCloseable {
    private static final Set<String> CUT_OFF = Set.of("max_tokens", "length");

    private final Connection editor;
    private final Fork.Opened session;
    private final Cards cards;
    private final Translator translator;
    private volatile Mode mode = Mode.DIRECT;
    private volatile Turn turn = Turn.none();
    private volatile boolean titled;
    private volatile boolean cutOff;

    enum StopReason {
        END_TURN,
        MAX_TOKENS,
        CANCELLED
    }

    record Stopped(StopReason stopReason) {}

    record Notification(String sessionId, Update update) {}

    Conversation(Connection editor, Fork fork) {
        this.editor = editor;
        this.session = fork.open();
        this.cards = new Cards(session.projectRoot(), session.json(), session.tools()::digest);
        this.translator = new Translator(cards);
    }

    String id() {
        return session.sessionId();
    }

    Mode.State modes() {
        return mode.stateIn(session);
    }

    void restoreMode() {
        mode = Mode.lastIn(session);
    }

    void setMode(Mode next) {
        next.chooseIn(session);
        mode = next;
    }

    void replay() {
        // A run that is at work here keeps its open cards.
        Translator retelling = isWorking() ? new Translator(cards) : translator;
        Agent.of(session)
                .replay(
                        prompt -> {
                            titled = true;
                            retelling.closeOpenCards().forEach(this::send);
                            send(Update.text(Update.Kind.USER_MESSAGE_CHUNK, prompt));
                        },
                        event -> {
                            retelling.translate(event).forEach(this::send);
                            // At the time, the prompt's response said this.
                            if (event.kind() == EngineEvent.Kind.CHAIN_FAILED) {
                                say("The run ended early:\n" + Content.fenced(event.text("error")));
                            }
                        });
        if (!isWorking() && session.approvals().waiting().isEmpty()) {
            retelling.closeOpenCards().forEach(this::send);
        }
    }

    /** Offers an approval that the last run waits for, and goes on with the run after the answer. */
    void offerPending() {
        if (session.approvals().waiting().isEmpty()) {
            return;
        }
        turn = turn.followedBy(resumption -> {
            try (Fork.Opened work = session.fork().cancelledBy(resumption).open();
                    Subscription tasks = TaskCards.follow(work.events(), this::send)) {
                Agent.of(work).resume(this::show).ifPresent(result -> conclude(result, resumption));
            } catch (AirException | RpcError e) {
                say("The run failed:\n" + Content.fenced(String.valueOf(e.getMessage())));
            }
        });
    }

    void prompt(Prompt prompt, Connection.Reply reply) {
        Mode chosen = mode;
        turn = turn.followedBy(next -> {
            try {
                reply.with(new Stopped(run(prompt.delegating(chosen == Mode.DELEGATE), chosen, next)));
            } catch (RuntimeException e) {
                if (next.isCancelled()) {
                    reply.with(new Stopped(StopReason.CANCELLED));
                } else {
                    reply.failWith(e);
                }
            }
        });
    }

    void cancel() {
        turn.cancel();
    }

    boolean isWorking() {
        return turn.isRunning();
    }

    Optional<Approval.Answer> ask(Approval approval, Cancellation withdrawn) {
        Turn asking = turn;
        asking.setAsking(true);
        Update.Card card = cards.asking(approval);
        // A worker's call is no event of this run, so nothing else opens or ends its card.
        boolean ofWorker = approval.taskId().isPresent();
        if (ofWorker) {
            send(card);
        }
        Optional<JsonNode> response =
                editor.ask("session/request_permission", Question.about(approval, card), withdrawn);
        asking.setAsking(response.isEmpty() && editor.isClosed());
        if (response.filter(Question::isCancelled).isPresent()) {
            asking.cancel();
        }
        Optional<Approval.Answer> answer = response.flatMap(Question::answerIn);
        if (ofWorker) {
            boolean allowed = answer.map(given -> given != Approval.Answer.DENY)
                    .orElseGet(() -> approval.status() == Approval.Status.APPROVED);
            send(
                    allowed
                            ? card.ended(Update.Status.COMPLETED, "Allowed.")
                            : card.ended(Update.Status.FAILED, "Not allowed."));
        }
        return answer;
    }

    void send(Update update) {
        editor.tell("session/update", new Notification(id(), update));
    }

    /** Begins to stop, so that several conversations can stop side by side. */
    void abandon() {
        turn.abandon();
    }

    @Override
    public void close() {
        turn.await();
        session.close();
    }

    private StopReason run(Prompt prompt, Mode chosen, Turn current) {
        session.installation().refresh();
        translator.closeOpenCards().forEach(this::send);
        if (!titled) {
            titled = true;
            send(Update.title(prompt.title()));
        }
        try (Fork.Opened work =
                        chosen.applyTo(session.fork()).cancelledBy(current).open();
                Subscription tasks = TaskCards.follow(work.events(), this::send)) {
            return conclude(Agent.of(work).prompt(prompt, this::show), current);
        }
    }

    private void show(EngineEvent event) {
        if (event.kind() == EngineEvent.Kind.STEP_STREAM_END) {
            cutOff = CUT_OFF.contains(event.text("finish_reason"));
        }
        translator.translate(event).forEach(this::send);
    }

    private StopReason conclude(RunResult result, Turn current) {
        if (current.isCancelled()) {
            if (result.status() == RunResult.Status.SUSPENDED && !editor.isClosed()) {
                withdraw(result);
            }
            return StopReason.CANCELLED;
        }
        if (!result.verification().isEmpty()) {
            say(Content.fenced(result.verification().stream()
                    .map(check -> "%s: %s (%s)"
                            .formatted(check.status().name().toLowerCase(Locale.ROOT), check.name(), check.notes()))
                    .collect(Collectors.joining("\n"))));
        }
        return switch (result.status()) {
            case COMPLETED -> cutOff ? StopReason.MAX_TOKENS : StopReason.END_TURN;
            case CANCELLED -> StopReason.CANCELLED;
            case SUSPENDED -> {
                say("The run waits for `air approve %s` or `air deny %1$s`."
                        .formatted(result.approvalId().orElseThrow()));
                yield StopReason.END_TURN;
            }
            case FAILED -> throw new AirException(result.error().orElseThrow(), null);
        };
    }

    private void withdraw(RunResult result) {
        try (Fork.Opened ending = session.fork().open()) {
            Engine.of(ending).cancel(result.requestId(), "the user cancelled it");
        }
    }

    private void say(String markdown) {
        send(Update.text(Update.Kind.AGENT_MESSAGE_CHUNK, "\n\n" + markdown + "\n"));
    }
}
