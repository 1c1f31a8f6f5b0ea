package air.scheduler.loop;

import air.scheduler.tasks.Board;
import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskEvents;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.terminal.Terminal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Decides what follows when a task cannot go on, and says so. */
record Setbacks(Ledger ledger, Narrator narrator) {

    /** A failure is tried again while the budget lasts, unless it comes from the user's no. */
    List<NewEvent> failure(Task task, AirError error, boolean refused) {
        boolean retried = task.hasBudgetAfterFailure() && !refused;
        narrator.tell(
                task,
                retried ? Terminal.Tone.WARY : Terminal.Tone.BAD,
                retried ? "failed, and will be tried again" : "failed",
                error.message());
        return List.of(ledger.about(task).failed(error, retried));
    }

    List<NewEvent> block(Task task, TaskEvents.Blocker kind, String reason, String nextStep) {
        narrator.tell(task, Terminal.Tone.WARY, "blocked", reason);
        return List.of(ledger.about(task).blocked(kind, reason, nextStep));
    }

    /** Something outside the task is in its way. That costs no attempt, and each run looks again. */
    List<NewEvent> lack(Task task, AirError error, String context) {
        String reason = context + error.message();
        return error.kind().equals(ErrorKinds.PERMISSION)
                ? block(
                        task,
                        TaskEvents.Blocker.PERMISSION,
                        reason,
                        "No approval waits for this. Unless a rule denies it, `air task run` asks on a terminal, and with --yes allows all that would ask.")
                : block(task, TaskEvents.Blocker.ENVIRONMENT, reason, "Put that right, and run `air task run` again.");
    }

    /** Marks the tasks that wait, directly or not, for one that has come to nothing. */
    void blockDependants() {
        ledger.change(() -> {
            var events = new ArrayList<NewEvent>();
            Board board = ledger.board();
            List<Task> causes = board.all().stream()
                    .filter(task -> task.isStalled() && !task.awaitsVerdict())
                    .toList();
            var seen = new HashSet<>(causes);
            var pending = new ArrayDeque<>(causes);
            while (!pending.isEmpty()) {
                Task cause = pending.remove();
                String reason = "it needs " + cause.id() + ", which has not completed";
                for (Task task : board.needing(cause)) {
                    if (task.stage() == Task.Stage.WAITING && seen.add(task)) {
                        pending.add(task);
                        if (!task.reason().equals(reason)) {
                            events.add(ledger.about(task)
                                    .blocked(
                                            TaskEvents.Blocker.DEPENDENCY,
                                            reason,
                                            cause.isSettled()
                                                    ? "Drop it with `air task cancel " + task.id() + "`."
                                                    : "It runs once " + cause.id() + " has completed."));
                        }
                    }
                }
            }
            return events;
        });
    }
}
