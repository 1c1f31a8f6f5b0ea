package air.tui.chat;

import air.agent.api.TaskRunner;
import air.spi.Fork;
import air.spi.Request;
import air.spi.approvals.Approval;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import air.tui.display.Display;
import air.tui.text.Row;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;

/** Runs the session's tasks beside the conversation, in either mode, and puts their workers' questions to the user. */
final class Background {
    private final OpenSession session;
    private final Display display;
    private final Foreground foreground;
    private final Lane scheduler;
    private final Lane approvals;

    Background(OpenSession session, Display display, Foreground foreground, Clock clock) {
        this.session = session;
        this.display = display;
        this.foreground = foreground;
        this.scheduler = new Lane(clock, display::fail, () -> {});
        this.approvals = new Lane(clock, display::fail, () -> {});
    }

    /** A parked task is asked about at once, while the others go on. */
    void attend(Request opened) {
        opened.events()
                .subscribe(
                        "scheduler.task.parked",
                        parked -> ask(parked.payload().path("approval_id").asText()));
    }

    /** A scheduler that is running would see new tasks too, but may be just about to end. */
    void start() {
        if (scheduler.waiting().isEmpty()) {
            scheduler.add(
                    "run", cancellation -> withRunner(cancellation, runner -> runner.run(foreground.chosenModel())));
        }
    }

    /** {@code /tasks}. */
    void command(String argument) {
        String[] words = argument.split("\\s+", 3);
        String form = words[0] + (words.length > 1 ? " ID" : "");
        switch (form) {
            case "" -> list();
            case "run" -> {
                try (Fork.Opened work = session.work(() -> false)) {
                    work.approvals().waiting().stream()
                            .filter(held -> held.taskId().isPresent())
                            .forEach(held -> ask(held.id()));
                }
                start();
            }
            case "stop" -> pause();
            case "retry ID" -> {
                withRunner(() -> false, runner -> runner.retry(words[1], words.length > 2 ? words[2] : null));
                start();
            }
            case "cancel ID" -> withRunner(() -> false, runner -> runner.cancel(words[1]));
            default -> throw new AirException(ErrorKinds.USAGE, "/tasks takes run, stop, retry ID [NOTE] or cancel ID");
        }
    }

    void pause() {
        approvals.cancel();
        scheduler.cancel();
        display.say("The workers stop. /tasks run goes on with their tasks.");
    }

    boolean isBusy() {
        return scheduler.busy().isPresent() || approvals.busy().isPresent();
    }

    void stop() {
        for (Lane lane : List.of(approvals, scheduler)) {
            lane.close();
            lane.cancel();
        }
    }

    private void list() {
        List<Row> rows = display.read(transcript -> transcript.tasks().list());
        if (rows.isEmpty()) {
            display.say("There are no tasks. The agent plans them in delegate mode: /delegate.");
        }
        display.show(rows);
    }

    private void ask(String id) {
        approvals.add(id, cancellation -> {
            try (Fork.Opened work = session.work(cancellation)) {
                work.approvals().ask(id);
                if (work.approvals()
                        .find(id)
                        .filter(held -> held.status() == Approval.Status.WAITING)
                        .isEmpty()) {
                    start();
                } else if (!cancellation.isCancelled()) {
                    display.say("The task waits. /tasks run asks again.");
                }
            }
        });
    }

    private void withRunner(Cancellation cancellation, Consumer<TaskRunner> use) {
        try (Fork.Opened work = session.work(cancellation)) {
            use.accept(TaskRunner.of(work)
                    .orElseThrow(() -> new AirException(
                            ErrorKinds.PLUGIN, "tasks need the plugin scheduler; see `air plugin list`")));
        }
    }
}
