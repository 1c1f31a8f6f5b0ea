package air.scheduler.commands;

import air.scheduler.loop.Escalation;
import air.scheduler.tasks.Ledger;
import air.scheduler.tasks.Task;
import air.spi.CommandRequest;
import air.spi.JsonBinding;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows tasks as the tables have them, whoever made them. */
public final class TaskViews {

    private static final String ROWS = """
        SELECT id, title, status, status_reason AS reason,
               (SELECT count(DISTINCT attempt_index) FROM task_attempts WHERE task_id = t.id) AS attempts
        FROM tasks t WHERE %s ORDER BY rowid""";

    /** Leaves out the miners' tasks, and the compactions that a run makes for itself. */
    private static final String OF_USER = "coalesce(metadata_json ->> 'author' <> 'scheduler', type <> 'compact')";

    private static final String DETAILS = """
        SELECT type, workspace_id, task_spec_json, worker_result_json FROM tasks WHERE id = ?""";

    /** An attempt that waited for an approval has a row for each of its workers, and the last tells its end. */
    private static final String ATTEMPTS = """
        SELECT attempt_index, status, agent_id, workspace_id, failure_kind, failure_summary FROM task_attempts
        WHERE rowid IN (SELECT max(rowid) FROM task_attempts WHERE task_id = ? GROUP BY attempt_index) ORDER BY rowid""";

    private static final String UNFINISHED = """
        SELECT (SELECT id FROM sessions) AS session_id, count(*) AS tasks FROM tasks
        WHERE %s AND status NOT IN ('completed', 'cancelled') HAVING count(*) > 0""".formatted(OF_USER);

    /** Each has a database to open, and a project may have thousands. */
    private static final int RECENT_SESSIONS = 20;

    private TaskViews() {}

    public record Selection(boolean all) {}

    record Row(
            String id,
            String title,
            String status,
            int attempts,
            @Nullable String reason) {}

    private record Unfinished(String sessionId, int tasks) {}

    private record Details(
            String type, @Nullable String workspaceId, JsonNode taskSpecJson, JsonNode workerResultJson) {}

    private record Attempt(
            int attemptIndex,
            String status,
            String agentId,
            @Nullable String workspaceId,
            @Nullable String failureKind,
            @Nullable String failureSummary) {}

    public static boolean list(CommandRequest<Selection> command) {
        List<Row> rows = rows(command, command.input().all());
        var lines = new ArrayList<>(table(rows));
        List<Task> stalled = Ledger.of(command).board().unsettled().stream()
                .filter(Task::isStalled)
                .toList();
        if (!stalled.isEmpty()) {
            lines.add("");
            stalled.forEach(task -> lines.addAll(Escalation.linesOn(task)));
        }
        command.terminal().result(rows, lines);
        if (rows.isEmpty()) {
            pointElsewhere(command, "task list");
        }
        return true;
    }

    public static boolean show(CommandRequest<EditCommands.Named> command) {
        Row row = row(command, command.input().id());
        Details details =
                command.tables().select(Details.class, DETAILS, row.id()).get(0);
        List<Attempt> attempts = command.tables().select(Attempt.class, ATTEMPTS, row.id());
        Optional<Task> stalled = Ledger.of(command).board().find(row.id()).filter(Task::isStalled);
        Optional<String> nextStep = stalled.map(Task::nextStep).filter(step -> !step.isEmpty());
        Optional<String> failure =
                stalled.filter(task -> task.stage() == Task.Stage.FAILED).map(Task::setback);

        JsonBinding json = command.json();
        var value = (ObjectNode) json.write(row);
        value.put("type", details.type())
                .put("workspace_id", details.workspaceId())
                .put("failure", failure.orElse(null))
                .put("next_step", nextStep.orElse(null));
        value.set("spec", details.taskSpecJson());
        value.set("history", json.write(attempts));
        value.set("result", details.workerResultJson());

        var text = new StringJoiner("\n").add(row.id() + ": " + row.title()).add(details.type() + ", " + row.status());
        failure.or(() -> Optional.ofNullable(row.reason()))
                .filter(reason -> !reason.isEmpty())
                .ifPresent(text::add);
        value.at("/spec/dependencies")
                .forEach(dependency -> text.add("depends on %s (%s)"
                        .formatted(
                                dependency.path("depends_on_task_id").asText(),
                                dependency.path("dependency_type").asText())));
        attempts.forEach(attempt -> text.add("attempt %d: %s%s%s"
                .formatted(
                        attempt.attemptIndex() + 1,
                        attempt.status(),
                        attempt.workspaceId() == null ? "" : " in " + attempt.workspaceId(),
                        attempt.failureSummary() == null ? "" : ": " + attempt.failureSummary())));
        value.at("/result/changed_files").forEach(file -> text.add("changed " + file.asText()));
        value.at("/result/verification")
                .forEach(check -> text.add("%s: %s (%s)"
                        .formatted(
                                check.path("status").asText(),
                                check.path("name").asText(),
                                check.path("notes").asText())));
        nextStep.ifPresent(text::add);
        command.terminal().result(value.removeNulls(), text.toString().lines().toList());
        return true;
    }

    /** Names the newest session with unfinished tasks, for a user who has begun another without knowing. */
    static void pointElsewhere(CommandRequest<?> command, String name) {
        if (command.chosenSession().isPresent()) {
            return;
        }
        var searched = new AtomicInteger();
        command.searchSessions(session -> {
                    List<Unfinished> found = session.select(Unfinished.class, UNFINISHED);
                    return found.isEmpty() && searched.incrementAndGet() < RECENT_SESSIONS
                            ? Optional.<List<Unfinished>>empty()
                            : Optional.of(found);
                })
                .orElse(List.of())
                .forEach(other -> command.warn("an earlier session has %d unfinished %s: air %s --session %s"
                        .formatted(other.tasks(), other.tasks() == 1 ? "task" : "tasks", name, other.sessionId())));
    }

    static List<Row> rows(Request request, boolean all) {
        return request.tables().select(Row.class, ROWS.formatted(all ? "true" : OF_USER));
    }

    static Row row(Request request, String id) {
        return request.tables().select(Row.class, ROWS.formatted("id = ?"), id).stream()
                .findFirst()
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE, "there is no task " + id + " in the session " + request.sessionId()));
    }

    static List<String> table(List<Row> rows) {
        if (rows.isEmpty()) {
            return List.of(
                    "This session has no tasks. `air task add FILE` adds some, and `--session ID` names another session.");
        }
        int width = Math.max(
                2, rows.stream().mapToInt(row -> row.id().length()).max().orElseThrow());
        String format = "%-" + width + "s  %-11s  %-8s  %s";
        return Stream.concat(
                        Stream.of(format.formatted("ID", "STATUS", "ATTEMPTS", "TITLE")),
                        rows.stream().map(row -> format.formatted(row.id(), row.status(), row.attempts(), row.title())))
                .toList();
    }
}
