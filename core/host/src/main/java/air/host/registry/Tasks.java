package air.host.registry;

import air.host.store.ProjectedTable;
import air.host.store.Rejection;
import air.host.store.Row;
import com.fasterxml.jackson.databind.JsonNode;

/** Projects tasks, with their dependencies and attempts. A task has at most one running attempt. */
final class Tasks {

    private Tasks() {}

    /** A dependency may name a task that is created later, so a graph can be added in any order. */
    static void create(Change change) {
        String id = change.text("task_id");
        Row task = change.newRow("created_at", "type", "title", "task_spec_json", "metadata_json");
        change.table("tasks").insert(id, task.set("status", "pending"));
        int index = 0;
        for (JsonNode dependency : change.payload().path("dependencies")) {
            Row edge = new Row()
                    .copy(dependency, "depends_on_task_id", "dependency_type", "reason", "source")
                    .set("task_id", id)
                    .set("created_at", change.event().timestamp());
            change.table("task_dependencies").insert(id + "/" + index++, edge);
        }
    }

    static void start(Change change) {
        String id = change.text("task_id");
        Row running = change.row("workspace_id")
                .set("status", "running")
                .set("assigned_agent_id", change.text("agent_id"))
                .set("started_at", change.event().timestamp())
                .clear("status_reason", "completed_at");
        if (!change.table("tasks").updateIf(id, "status NOT IN ('completed', 'cancelled')", running)) {
            throw refusal(change);
        }
        endRunningAttempts(change, new Row().set("status", "interrupted"));
    }

    static void startAttempt(Change change) {
        start(change);
        Row attempt = change.row("task_id", "agent_id", "attempt_index", "workspace_id")
                .set("status", "running")
                .set("started_at", change.event().timestamp());
        change.table("task_attempts").insert(change.text("attempt_id"), attempt);
    }

    static void complete(Change change) {
        end(change, "completed", "/summary", change.row("worker_result_json"), change.row("worker_result_json"));
    }

    static void fail(Change change) {
        JsonNode error = change.payload().path("error");
        Row attempt = new Row()
                .set("failure_kind", error.path("kind"))
                .set("failure_summary", error.path("message"))
                .set("failure_signature", error.path("semantic_signature"));
        end(change, "failed", "/error/message", new Row(), attempt);
    }

    static void cancel(Change change) {
        end(change, "cancelled", "/reason", new Row(), new Row());
    }

    /** The task stops without an end. */
    static void pause(Change change, String status) {
        Row task = new Row().set("status", status).set("status_reason", change.text("reason"));
        change.table("tasks").update(change.text("task_id"), task);
        endRunningAttempts(change, new Row().set("status", status));
    }

    static void remove(Change change) {
        String id = change.text("task_id");
        if (!statusOf(change).equals("pending")) {
            throw refusal(change);
        }
        ProjectedTable edges = change.table("task_dependencies");
        edges.keysWhere("task_id", id).forEach(edges::delete);
        edges.keysWhere("depends_on_task_id", id).forEach(edges::delete);
        change.table("tasks").delete(id);
    }

    private static void end(Change change, String status, String reasonPointer, Row task, Row attempt) {
        if (!change.payload().has("task_id")) {
            return; // A compaction need not have a task.
        }
        String id = change.text("task_id");
        task.set("status", status)
                .set("status_reason", change.payload().at(reasonPointer))
                .set("completed_at", change.event().timestamp());
        change.table("tasks").update(id, task);
        attempt.set("status", status).set("completed_at", change.event().timestamp());
        if (!change.payload().has("attempt_id")) {
            endRunningAttempts(change, attempt);
            return;
        }
        ProjectedTable attempts = change.table("task_attempts");
        if (!attempts.get(change.text("attempt_id")).path("task_id").asText().equals(id)) {
            throw change.refusal("attempt_id", "belongs to another task");
        }
        attempts.update(change.text("attempt_id"), attempt);
        endRunningAttempts(change, new Row().set("status", "interrupted"));
    }

    private static void endRunningAttempts(Change change, Row outcome) {
        ProjectedTable attempts = change.table("task_attempts");
        outcome.set("completed_at", change.event().timestamp());
        for (String attempt : attempts.keysWhere("task_id", change.text("task_id"))) {
            attempts.updateIf(attempt, "status = 'running'", outcome);
        }
    }

    private static String statusOf(Change change) {
        return change.table("tasks").get(change.text("task_id")).path("status").asText();
    }

    private static Rejection refusal(Change change) {
        return change.refusal("task_id", "is " + statusOf(change));
    }
}
