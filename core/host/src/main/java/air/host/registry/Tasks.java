package air.host.registry;

import air.host.events.Update;
import air.host.store.ProjectedTable;
import air.host.store.ProjectedTables;
import air.host.store.Rejection;
import air.host.store.Row;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;

/**
 * Projects tasks, with their dependencies and attempts. A task has at most one running attempt. A cancelled task never
 * changes again, and a completed one only by being invalidated.
 */
record Tasks(Change change, ProjectedTables tables) {
    private static final String UNFINISHED = "status NOT IN ('completed', 'cancelled')";

    /** What becomes of a task depends on its rows, so none of it can be planned ahead. */
    static Update update(Change change, Consumer<Tasks> work) {
        return (stored, tables) -> work.accept(new Tasks(change, tables));
    }

    /** A dependency may name a task that is created later, so a graph can be added in any order. */
    void create() {
        String id = change.text("task_id");
        Row task = change.newRow("created_at", "type", "title", "task_spec_json", "metadata_json");
        tables.get("tasks").insert(id, task.set("status", "pending"));
        int index = 0;
        for (JsonNode dependency : change.payload().path("dependencies")) {
            Row edge = new Row()
                    .copy(dependency, "depends_on_task_id", "dependency_type", "reason", "source")
                    .set("task_id", id)
                    .set("created_at", change.event().timestamp());
            tables.get("task_dependencies").insert(id + "/" + index++, edge);
        }
    }

    void start() {
        Row running = change.row("workspace_id")
                .set("status", "running")
                .set("assigned_agent_id", change.text("agent_id"))
                .set("started_at", change.event().timestamp())
                .clear("status_reason", "completed_at");
        changeTask(UNFINISHED, running);
        endRunningAttempts(new Row().set("status", "interrupted"));
    }

    void startAttempt() {
        start();
        Row attempt = change.row("task_id", "agent_id", "attempt_index", "workspace_id")
                .set("status", "running")
                .set("started_at", change.event().timestamp());
        tables.get("task_attempts").insert(change.text("attempt_id"), attempt);
    }

    void complete() {
        end("completed", "/summary", change.row("worker_result_json"), change.row("worker_result_json"));
    }

    void fail() {
        JsonNode error = change.payload().path("error");
        Row attempt = new Row()
                .set("failure_kind", error.path("kind"))
                .set("failure_summary", error.path("message"))
                .set("failure_signature", error.path("semantic_signature"));
        end("failed", "/error/message", new Row(), attempt);
    }

    void cancel() {
        end("cancelled", "/reason", new Row(), new Row());
    }

    /** The task stops without an end. */
    void pause(String status) {
        stop(UNFINISHED, status);
    }

    /** Completed work too may rest on a decision that is superseded, and then has to be done again. */
    void invalidate() {
        stop("status <> 'cancelled'", "invalidated");
    }

    void remove() {
        String id = change.text("task_id");
        if (!statusOf().equals("pending")) {
            throw refusal();
        }
        ProjectedTable edges = tables.get("task_dependencies");
        edges.keysWhere("task_id", id).forEach(edges::delete);
        edges.keysWhere("depends_on_task_id", id).forEach(edges::delete);
        tables.get("tasks").delete(id);
    }

    private void stop(String condition, String status) {
        changeTask(condition, new Row().set("status", status).set("status_reason", change.text("reason")));
        endRunningAttempts(new Row().set("status", status));
    }

    private void changeTask(String condition, Row changes) {
        if (!tables.get("tasks").updateIf(change.text("task_id"), condition, changes)) {
            throw refusal();
        }
    }

    private void end(String status, String reasonPointer, Row task, Row attempt) {
        if (!change.payload().has("task_id")) {
            return; // A compaction need not have a task.
        }
        String id = change.text("task_id");
        task.set("status", status)
                .set("status_reason", change.payload().at(reasonPointer))
                .set("completed_at", change.event().timestamp());
        changeTask(UNFINISHED, task);
        attempt.set("status", status).set("completed_at", change.event().timestamp());
        if (!change.payload().has("attempt_id")) {
            endRunningAttempts(attempt);
            return;
        }
        ProjectedTable attempts = tables.get("task_attempts");
        if (!attempts.get(change.text("attempt_id")).path("task_id").asText().equals(id)) {
            throw change.refusal("attempt_id", "belongs to another task");
        }
        if (!attempts.updateIf(change.text("attempt_id"), UNFINISHED + " AND status <> 'failed'", attempt)) {
            throw change.refusal("attempt_id", "has already finished");
        }
        endRunningAttempts(new Row().set("status", "interrupted"));
    }

    private void endRunningAttempts(Row outcome) {
        ProjectedTable attempts = tables.get("task_attempts");
        outcome.set("completed_at", change.event().timestamp());
        for (String attempt : attempts.keysWhere("task_id", change.text("task_id"))) {
            attempts.updateIf(attempt, "status = 'running'", outcome);
        }
    }

    private String statusOf() {
        return tables.get("tasks").get(change.text("task_id")).path("status").asText();
    }

    private Rejection refusal() {
        return change.refusal("task_id", "is " + statusOf());
    }
}
