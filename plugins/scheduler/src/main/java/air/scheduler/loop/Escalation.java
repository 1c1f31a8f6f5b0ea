package air.scheduler.loop;

import air.scheduler.tasks.Board;
import air.scheduler.tasks.Task;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;

/** Puts to the user what the scheduler could not settle. */
public final class Escalation {

    private static final int MOST_NAMED = 10;

    private Escalation() {}

    /** Each unsettled task with its reason and its next step. Those that only wait for others come last. */
    public static String of(Board board) {
        List<Task> left = board.unsettled();
        var text = new StringJoiner("\n")
                .add(left.size() + (left.size() == 1 ? " task has" : " tasks have") + " not completed");
        left.stream()
                .sorted(Comparator.comparing(task -> task.attempt().isEmpty() && !task.isHeld()))
                .limit(MOST_NAMED)
                .forEach(task -> linesOn(task).forEach(text::add));
        if (left.size() > MOST_NAMED) {
            text.add("`air task list` has the others.");
        }
        return text.add("`air task show ID` has the details.").toString();
    }

    /** Why a task stands still, and what moves it on. */
    public static List<String> linesOn(Task task) {
        String why = task.id() + ": " + task.reason().lines().findFirst().orElse("it waits for another task");
        return task.nextStep().isEmpty() ? List.of(why) : List.of(why, "  " + task.nextStep());
    }
}
