package air.scheduler.commands;

import air.agent.api.Agent;
import air.engine.api.Check;
import air.engine.api.Engine;
import air.scheduler.loop.Escalation;
import air.scheduler.loop.Narrator;
import air.scheduler.loop.RunOptions;
import air.scheduler.loop.Scheduler;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.WorkerResult;
import air.scheduler.workers.Worker;
import air.spi.CommandRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code air task run}, and the same after a verdict. */
public final class RunCommands {

    private RunCommands() {}

    public record Choice(@Nullable Integer jobs, @Nullable String model) {}

    public record Verdict(String request, boolean events) {}

    /** In the shape of a run's result, as {@code air approve} promises. */
    private record Resumed(
            String status,
            String sessionId,
            String requestId,
            String text,
            List<String> changedFiles,
            List<Check> verification,
            @Nullable String approvalId,
            List<TaskViews.Row> tasks) {}

    public static boolean run(CommandRequest<Choice> command) {
        if (command.variable(Worker.TASK_VARIABLE).isPresent()) {
            throw new AirException(ErrorKinds.PERMISSION, "a worker may not run tasks");
        }
        Scheduler.Outcome outcome =
                attend(command, RunOptions.of(command, command.input().jobs(), modelFor(command), null));
        List<TaskViews.Row> rows = TaskViews.rows(command, false);
        command.terminal().result(rows, TaskViews.table(rows));
        if (rows.isEmpty()) {
            TaskViews.pointElsewhere(command, "task run");
        }
        return conclude(outcome);
    }

    public static boolean resume(CommandRequest<Verdict> command) {
        String run = command.input().request();
        String sql =
                "SELECT task_id FROM events WHERE type = 'chain.run.created' AND origin = 'host' AND payload_json ->> 'request_id' = ? AND task_id NOT NULL";
        Supplier<AirException> unknown = () -> new AirException(
                ErrorKinds.USAGE, "no worker of the session " + command.sessionId() + " has the run " + run);
        String task = command.tables().select(JsonNode.class, sql, run).stream()
                .findFirst()
                .orElseThrow(unknown)
                .path("task_id")
                .asText();
        RunOptions last = RunOptions.last(command).orElseThrow(unknown);
        if (Scheduler.isRunning(command)) {
            String text = "The scheduler that is running goes on with " + task + ".";
            command.terminal()
                    .result(
                            new Resumed(
                                    "suspended",
                                    command.sessionId(),
                                    run,
                                    text,
                                    List.of(),
                                    List.of(),
                                    null,
                                    TaskViews.rows(command, false)),
                            List.of(text));
            return true;
        }
        String delegator = last.requestId();
        if (delegator != null && Engine.of(command).isOpen(delegator)) {
            return Engine.of(command)
                    .present(delegator, command.terminal(), command.input().events());
        }

        Scheduler.Outcome outcome = attend(command, last);
        Optional<WorkerResult> result = outcome.board().find(task).flatMap(Task::result);
        List<TaskViews.Row> rows = TaskViews.rows(command, false);
        command.terminal()
                .result(
                        new Resumed(
                                outcome.hasFailed()
                                        ? "failed"
                                        : outcome.approval().isPresent() ? "suspended" : "completed",
                                command.sessionId(),
                                run,
                                result.map(WorkerResult::summary).orElse(""),
                                result.map(WorkerResult::changedFiles).orElse(List.of()),
                                result.map(WorkerResult::verification).orElse(List.of()),
                                outcome.approval().orElse(null),
                                rows),
                        TaskViews.table(rows));
        return conclude(outcome);
    }

    /** Tasks go on with the model that was last named for them, or for the conversation that planned them. */
    private static @Nullable String modelFor(CommandRequest<Choice> command) {
        return Optional.ofNullable(command.input().model())
                .or(() -> RunOptions.last(command)
                        .filter(last -> last.requestId() == null)
                        .map(RunOptions::model))
                .or(() -> Agent.of(command).chosenModel())
                .orElse(null);
    }

    /** A person at the terminal is asked when nothing else is left to do. */
    private static Scheduler.Outcome attend(CommandRequest<?> command, RunOptions options) {
        while (true) {
            Scheduler.Outcome outcome = Scheduler.run(command, options, Narrator.on(command));
            if (outcome.approval().isEmpty() || !command.approvals().canAsk()) {
                return outcome;
            }
            command.approvals().ask(outcome.approval().get());
            command.cancellation().throwIfCancelled();
        }
    }

    private static boolean conclude(Scheduler.Outcome outcome) {
        if (outcome.board().unsettled().isEmpty()) {
            return true;
        }
        String left = Escalation.of(outcome.board());
        throw outcome.obstacle()
                .map(error -> new AirException(error.kind(), error.message() + "\n" + left))
                .orElseGet(() -> new AirException(outcome.hasFailed() ? ErrorKinds.TOOL : ErrorKinds.SUSPENDED, left));
    }
}
