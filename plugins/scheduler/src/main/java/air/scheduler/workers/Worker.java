package air.scheduler.workers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import air.engine.api.Check;
import air.engine.api.Engine;
import air.engine.api.EngineEvent;
import air.engine.api.RunResult;
import air.engine.api.RunSpec;
import air.scheduler.tasks.Settings;
import air.scheduler.tasks.Task;
import air.scheduler.tasks.TaskSpec;
import air.scheduler.tasks.Texts;
import air.scheduler.tasks.WorkerResult;
import air.spi.CommandRequest;
import air.spi.Fork;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.EventSource;
import air.spi.terminal.Terminal;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A worker's process. It writes its own events to the log, and tells the scheduler how it is doing. */
public record Worker(Terminal scheduler, Assignment assignment) {

    public static final String COMMAND = "task work";

    /** Names the task in the environment of a worker, and so of every program that it runs. */
    public static final String TASK_VARIABLE = "AIR_TASK";

    private static final int LONGEST_HINT = 100;

    private record Heartbeat(String agentId, String taskId, String status) {}

    public static boolean serve(CommandRequest<JsonNode> command) throws IOException {
        if (command.variable(TASK_VARIABLE).isEmpty()) {
            throw new AirException(ErrorKinds.USAGE, "only the scheduler starts workers; use `air task run`");
        }
        Terminal terminal = command.terminal();
        long interval = command.config(Settings.class).heartbeatIntervalMs();
        // A thread each: the heartbeat for the rows may wait for the database, and the scheduler's must not.
        ScheduledExecutorService heart = Executors.newScheduledThreadPool(2);
        try {
            var unused = heart.scheduleWithFixedDelay(
                    () -> terminal.record(WorkerMessage.HEARTBEAT), 0, interval, TimeUnit.MILLISECONDS);
            String line = requireNonNullElse(
                    new BufferedReader(new InputStreamReader(terminal.input(), UTF_8)).readLine(), "");
            var worker = new Worker(
                    terminal, command.json().read(command.json().parse(line.getBytes(UTF_8)), Assignment.class));
            terminal.record(worker.work(command, heart, interval));
            return true;
        } finally {
            heart.shutdownNow();
        }
    }

    private WorkerMessage work(Request command, ScheduledExecutorService heart, long interval) {
        TaskSpec task = assignment.task();
        var source = EventSource.agent(assignment.agentId(), task.type().agentType);
        try (Fork.Opened work = command.fork()
                .finishingIn(assignment.sessionId())
                .as(source)
                .assignedTo(assignment.agentId(), task.id())
                .in(assignment.workingRoot())
                .under(assignment.mandate())
                .open()) {
            work.events().emit("agent.heartbeat", new Heartbeat(assignment.agentId(), task.id(), "starting"));
            var running = new Heartbeat(assignment.agentId(), task.id(), "running");
            var unused = heart.scheduleWithFixedDelay(
                    () -> work.events().emit("agent.heartbeat", running), 0, interval, TimeUnit.MILLISECONDS);
            String resumed = assignment.resumedRun();
            if (resumed != null) {
                return report(Engine.of(work).resume(resumed, this::narrate));
            }
            RunSpec run = Assignment.runOf(task, assignment.model(), assignment.prompt(), work.json())
                    .withUserLines(assignment.userLines());
            return report(Engine.of(work).run(run, this::narrate));
        } catch (AirException e) {
            // A run reports its own failures, so this one could not begin or go on here.
            return hindered(e.error());
        }
    }

    private void narrate(EngineEvent event) {
        boolean call = event.kind() == EngineEvent.Kind.TOOL_CALL_PENDING
                || (event.kind() == EngineEvent.Kind.TOOL_CALL && !event.json().has("approval_id"));
        if (call) {
            JsonNode input = event.json().path("approval_args");
            String subject = input.path("command")
                    .asText(input.path("path").asText())
                    .lines()
                    .findFirst()
                    .orElse("");
            scheduler.record(WorkerMessage.progress(
                    (event.text("tool_name") + " " + Texts.start(subject, LONGEST_HINT)).strip()));
        }
    }

    private WorkerMessage report(RunResult run) {
        WorkerResult.Status status = switch (run.status()) {
            case COMPLETED -> WorkerResult.Status.COMPLETED;
            case FAILED -> WorkerResult.Status.FAILED;
            case SUSPENDED -> WorkerResult.Status.BLOCKED;
            case CANCELLED -> WorkerResult.Status.CANCELLED;
        };
        TaskSpec task = assignment.task();
        List<Check> checks = run.verification();
        var result = new WorkerResult(
                task.id(),
                assignment.agentId(),
                task.type().agentType,
                status,
                run.error().map(AirError::message).orElse(run.text()),
                task.type().writes() ? run.changedFiles() : List.of(),
                checks,
                WorkerResult.risksOf(checks),
                List.of(),
                checks.stream().flatMap(check -> check.evidenceRefs().stream()).toList(),
                run.output().orElse(null));
        return new WorkerMessage(
                WorkerMessage.Kind.RESULT,
                null,
                result,
                run.error().orElse(null),
                run.approvalId()
                        .map(id -> new Task.Parking(run.requestId(), id))
                        .orElse(null));
    }

    private WorkerMessage hindered(AirError error) {
        TaskSpec task = assignment.task();
        var result = new WorkerResult(
                task.id(),
                assignment.agentId(),
                task.type().agentType,
                error.kind().equals(ErrorKinds.CANCELLED) ? WorkerResult.Status.CANCELLED : WorkerResult.Status.BLOCKED,
                error.message(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
        return new WorkerMessage(WorkerMessage.Kind.RESULT, null, result, error, null);
    }
}
