package air.tui.chat;

import static air.tui.text.Look.PLAIN;

import air.spi.Fork;
import air.spi.Request;
import air.spi.approvals.Approval;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.terminal.FrontEnd;
import air.spi.tools.Cancellation;
import air.tui.chat.Questions.Choice;
import air.tui.chat.Questions.Question;
import air.tui.display.Display;
import air.tui.input.Controls;
import air.tui.input.Draft;
import air.tui.screen.Scene;
import air.tui.story.Hud;
import air.tui.story.Standing;
import air.tui.story.Transcript;
import air.tui.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** A conversation: it turns what the user types into work, and the host's questions into theirs. */
final class Chat implements Controls, FrontEnd, AutoCloseable {
    /** What lasts has a digit, so that the first letter of a sentence cannot grant it. */
    private static final List<Choice<Approval.Answer>> VERDICTS = List.of(
            new Choice<>("y", "yes", Approval.Answer.ONCE),
            new Choice<>("n", "no", Approval.Answer.DENY),
            new Choice<>("2", "for this session", Approval.Answer.SESSION),
            new Choice<>("3", "for this project", Approval.Answer.PROJECT));

    private final Request command;
    private final Display display;
    private final OpenSession session;
    private final Questions questions;
    private final Foreground foreground;
    private final Background background;
    private final Lane lane;
    private final Lane asides;
    private volatile boolean echoing;
    private volatile boolean quitting;

    Chat(Request command, Display display, @Nullable String model) {
        this.command = command;
        this.display = display;
        this.session = new OpenSession(command, this::follow);
        this.questions = new Questions(command.clock());
        this.foreground = new Foreground(command, session, display, model);
        this.background = new Background(session, display, foreground, command.clock());
        this.lane = new Lane(command.clock(), display::fail, () -> display.show(Transcript.INTERRUPTED));
        this.asides = new Lane(command.clock(), display::fail, () -> {});
    }

    /** @param echo whether what the user sends must be shown, because the terminal does not do that itself */
    void begin(boolean continuing, boolean delegating, boolean echo) {
        echoing = echo;
        if (continuing) {
            session.openExisting();
            foreground.recallModel();
            if (display.read(transcript -> transcript.tasks().hasWork())) {
                display.say("Some tasks are unfinished. /tasks run goes on with them.");
            }
            lane.add("", foreground::resume);
        }
        if (delegating) {
            foreground.enterDelegateMode();
        }
        asides.add("", cancellation -> foreground.checkModel());
    }

    @Override
    public void submit(String text) {
        String[] words = text.split("\\s+", 2);
        boolean immediate =
                SlashCommand.named(words[0]).filter(SlashCommand::isImmediate).isPresent();
        (immediate ? asides : lane).add(text, cancellation -> {
            if (echoing) {
                display.tell(transcript -> transcript.echo(text));
            }
            if (SlashCommand.isMeant(words[0])) {
                obey(words[0], words.length > 1 ? words[1] : "", cancellation);
            } else {
                prompt(text, cancellation);
            }
        });
    }

    @Override
    public boolean answer(String key) {
        return questions.answer(key);
    }

    @Override
    public boolean isBusy() {
        return lane.busy().isPresent() || questions.shown().isPresent();
    }

    @Override
    public List<String> interrupt() {
        if (questions.putOff()) {
            return List.of();
        }
        if (waitsForUser() && lane.busy().isEmpty()) {
            // The scheduler asks for itself, as for a workspace.
            background.pause();
        }
        return lane.cancel();
    }

    /** A run that waits for an approval is left waiting, and all other work is stopped. */
    @Override
    public synchronized void quit() {
        if (quitting) {
            return;
        }
        lane.close();
        if (!waitsForUser()) {
            lane.cancel();
        }
        background.stop();
        questions.close();
        quitting = true;
    }

    @Override
    public void notice(String message) {
        display.notice(message);
    }

    @Override
    public boolean canAsk() {
        return true;
    }

    @Override
    public Optional<Approval.Answer> ask(Approval approval, Cancellation withdrawn) {
        var question = new Question<>(
                approval.taskId().map(task -> "Allow for " + task + "?").orElse("Allow?"),
                VERDICTS,
                approval.taskId().isPresent());
        Optional<Approval.Answer> answer =
                questions.ask(question, () -> display.tell(transcript -> transcript.ask(approval)), withdrawn);
        answer.ifPresent(given -> display.tell(transcript -> transcript.answer(given)));
        return answer;
    }

    boolean isIdle() {
        return lane.busy().isEmpty() && asides.busy().isEmpty() && !background.isBusy();
    }

    boolean isOver() {
        return quitting && isIdle();
    }

    Optional<String> sessionId() {
        return session.ifOpen().map(Request::sessionId);
    }

    Scene scene(Transcript transcript, Draft draft) {
        Instant now = command.clock().instant();
        var hud = new Hud(transcript, now);
        List<AttributedString> work = lane.busy()
                .filter(busy -> !waitsForUser())
                .map(busy -> hud.work(Text.time(Duration.between(busy.since(), now))
                        + (busy.stopping() ? " · stopping" : " · esc to interrupt")))
                .orElse(quitting ? hud.work("stopping") : List.of());
        var status = new ArrayList<AttributedString>();
        status.add(Text.join(
                PLAIN.of("  "), Hud.summary(foreground.withChoices(transcript.standing()), command.chosenProfile())));
        status.addAll(hud.tasks());
        return new ChatScene(transcript.unfinished(), work, lane.waiting(), questions.shown(), draft, status);
    }

    @Override
    public void close() {
        session.close();
    }

    private boolean waitsForUser() {
        return questions.shown().filter(shown -> !shown.question().background()).isPresent();
    }

    private void follow(Request opened) {
        display.follow(opened);
        background.attend(opened);
    }

    private void prompt(String text, Cancellation cancellation) {
        if (!background.isBusy()) {
            command.installation().refresh();
        }
        foreground.prompt(text, cancellation);
        if (foreground.mode() == Standing.Mode.DELEGATE
                && !cancellation.isCancelled()
                && display.read(transcript -> transcript.tasks().hasWork())) {
            background.start();
        }
    }

    private void obey(String word, String argument, Cancellation cancellation) {
        SlashCommand named = SlashCommand.named(word)
                .orElseThrow(
                        () -> new AirException(ErrorKinds.USAGE, "there is no command " + word + "; /help lists them"));
        if (!argument.isEmpty() && !named.takesArgument()) {
            throw new AirException(ErrorKinds.USAGE, word + " takes nothing after it");
        }
        switch (named) {
            case HELP -> display.show(SlashCommand.help());
            case CHECK -> foreground.check(cancellation);
            case DIRECT -> foreground.enterDirectMode();
            case DONE -> foreground.done(cancellation);
            case DELEGATE -> foreground.enterDelegateMode();
            case TASKS -> background.command(argument);
            case MODEL -> foreground.chooseModel(argument);
            case COMPACT -> foreground.compact(cancellation);
            case RESTORE -> restore(argument, cancellation);
            case QUIT -> quit();
        }
    }

    /** A file's last change may be from an earlier session. */
    private void restore(String file, Cancellation cancellation) {
        if (!file.isEmpty()) {
            session.openNew("/restore");
        }
        try (Fork.Opened work = session.work(cancellation)) {
            new Restoration(work, display, questions).offer(file);
        }
    }
}
