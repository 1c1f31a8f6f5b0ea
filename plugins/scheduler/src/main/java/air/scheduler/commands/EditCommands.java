package air.scheduler.commands;

import air.scheduler.loop.Handwork;
import air.scheduler.loop.Narrator;
import air.scheduler.tasks.Author;
import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskFile;
import air.scheduler.workers.Worker;
import air.spi.CommandRequest;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commands that change the graph. They work while a scheduler runs, which follows them. */
public final class EditCommands {

    private EditCommands() {}

    public record Source(Path file) {}

    public record Named(String id) {}

    public record Retry(String id, @Nullable String note) {}

    public static boolean add(CommandRequest<Source> command) throws IOException {
        if (command.variable(Worker.TASK_VARIABLE).isPresent()) {
            throw new AirException(ErrorKinds.PERMISSION, "a worker may not create tasks");
        }
        // What a program of Air's has typed is not the user's word.
        Author author = command.variable("AIR_PARENT").isPresent() ? Author.MODEL : Author.USER;
        var file = new TaskFile(
                command, command.projectRoot().resolve(command.input().file()));
        Set<String> added = Set.copyOf(file.addTo(Ledger.of(command), author));
        command.terminal()
                .result(
                        TaskViews.rows(command, false).stream()
                                .filter(row -> added.contains(row.id()))
                                .toList(),
                        List.of("Added %d %s. `air task run` runs %s."
                                .formatted(
                                        added.size(),
                                        added.size() == 1 ? "task" : "tasks",
                                        added.size() == 1 ? "it" : "them")));
        return true;
    }

    public static boolean cancel(CommandRequest<Named> command) {
        Task task = cancel(command, command.input().id());
        return report(
                command,
                task,
                "Cancelled %s.".formatted(task.id())
                        + (task.work().merged().isPresent() ? " What it has merged stays in the project." : ""));
    }

    public static boolean retry(CommandRequest<Retry> command) {
        Task task = retry(command, command.input().id(), command.input().note());
        return report(command, task, "`air task run` goes on with %s.".formatted(task.id()));
    }

    public static boolean complete(CommandRequest<Named> command) {
        if (command.variable("AIR_PARENT").isPresent()) {
            throw new AirException(
                    ErrorKinds.PERMISSION, "a command that Air runs may not complete a task in your name");
        }
        var ledger = Ledger.of(command);
        Task task = ledger.require(command.input().id());
        command.terminal().progress(Terminal.Tone.FAINT, "Verifying the project");
        new Handwork(command, ledger, Narrator.on(command)).complete(task);
        task.result().orElseThrow().risks().forEach(risk -> command.warn("not verified: " + risk));
        return report(
                command,
                task,
                "Completed %s.".formatted(task.id())
                        + task.work()
                                .unmerged()
                                .map(left -> " Its workspace " + left.workspaceId() + " is abandoned, not merged.")
                                .orElse(""));
    }

    public static boolean remove(CommandRequest<Named> command) {
        var ledger = Ledger.of(command);
        Task task = ledger.require(command.input().id());
        ledger.change(() -> {
            refuseIf(
                    task.attempt().isPresent() || task.isStalled(),
                    task,
                    "is no longer pending; use `air task cancel`");
            List<String> needing =
                    ledger.board().needing(task).stream().map(Task::id).toList();
            refuseIf(
                    !needing.isEmpty(),
                    task,
                    "is needed by " + String.join(", ", needing) + "; remove or cancel that first");
            return List.of(ledger.about(task).removed());
        });
        command.terminal()
                .result(
                        new TaskViews.Row(task.id(), task.spec().title(), "removed", 0, null),
                        List.of("Removed " + task.id() + "."));
        return true;
    }

    static Task cancel(Request request, String id) {
        var ledger = Ledger.of(request);
        Task task = ledger.require(id);
        String reason = "the user cancelled it";
        ledger.change(() -> {
            refuseIf(task.isSettled(), task, "has ended already");
            return List.of(ledger.about(task).cancelled("user", reason));
        });
        ledger.discard(task, reason);
        return task;
    }

    static Task retry(Request request, String id, @Nullable String note) {
        var ledger = Ledger.of(request);
        Task task = ledger.require(id);
        if (task.isHeld() && request.variable("AIR_PARENT").isPresent()) {
            throw new AirException(
                    ErrorKinds.PERMISSION, "a command that Air runs may not release a task that waits for you");
        }
        ledger.change(() -> {
            refuseIf(task.isSettled(), task, "has ended for good; add it again under another id");
            refuseIf(task.awaitsVerdict(), task, "waits for an approval. " + task.nextStep());
            refuseIf(!task.isStalled(), task, "has neither failed nor been blocked; `air task run` goes on with it");
            return List.of(
                    ledger.about(task).interrupted("it waits for `air task run`"),
                    ledger.about(task).released(note));
        });
        return task;
    }

    private static void refuseIf(boolean holds, Task task, String state) {
        if (holds) {
            throw new AirException(ErrorKinds.USAGE, "the task " + task.id() + " " + state);
        }
    }

    private static boolean report(CommandRequest<?> command, Task task, String line) {
        command.terminal().result(TaskViews.row(command, task.id()), List.of(line));
        return true;
    }
}
