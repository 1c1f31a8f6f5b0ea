package air.scheduler.tasks;

import air.spi.JsonBinding;
import air.spi.errors.AirError;
import air.spi.events.NewEvent;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events about one task and its latest worker. */
public record TaskEvents(Task task, JsonBinding json) {

    public enum Blocker {
        USER_DECISION,
        ARCHITECTURE_DECISION,
        ENVIRONMENT,
        PERMISSION,
        DEPENDENCY,
        EXTERNAL
    }

    public NewEvent blocked(Blocker kind, String reason, String nextStep) {
        return blocked(about(), kind, reason, nextStep);
    }

    private NewEvent blocked(ObjectNode subject, Blocker kind, String reason, String nextStep) {
        return NewEvent.of(
                "task.blocked",
                subject.put("reason", reason)
                        .put("suggested_next_step", nextStep)
                        .set("blocker_kind", json.write(kind)));
    }

    /** Only this block names an agent, by which front ends tell that an approval is there to be answered. */
    public NewEvent asking(String reason, String approvalId) {
        String nextStep = "Answer with `air approve %s` or `air deny %1$s`.".formatted(approvalId);
        return blocked(aboutAgent(), Blocker.PERMISSION, reason, nextStep);
    }

    public NewEvent failed(AirError error, boolean retried) {
        ObjectNode payload = aboutAttempt().set("error", json.write(error));
        payload.putObject("metadata").put("retried", retried);
        return NewEvent.of("task.failed", payload);
    }

    public NewEvent completed(List<String> evidence) {
        return completed(aboutAttempt(), task.result().orElseThrow(), evidence);
    }

    /** No attempt has the credit, so the last one stays as it ended. */
    public NewEvent completedByUser(WorkerResult result, List<String> evidence) {
        return completed(about(), result, evidence);
    }

    private NewEvent completed(ObjectNode subject, WorkerResult result, List<String> evidence) {
        ObjectNode payload = subject.put("summary", result.summary());
        payload.set("worker_result_json", json.write(result));
        payload.set("changed_files", json.write(result.changedFiles()));
        ArrayNode links = payload.putArray("evidence_refs");
        result.evidenceRefs()
                .forEach(id ->
                        links.addObject().put("evidence_ref_id", id).put("claim", "the worker's result was checked"));
        evidence.forEach(
                id -> links.addObject().put("evidence_ref_id", id).put("claim", "the project was checked with it"));
        return NewEvent.of("task.completed", payload);
    }

    public NewEvent interrupted(String reason) {
        return NewEvent.of("task.interrupted", about().put("reason", reason).put("resumable", true));
    }

    public NewEvent cancelled(String by, String reason) {
        return NewEvent.of("task.cancelled", about().put("reason", reason).put("cancelled_by", by));
    }

    public NewEvent invalidated(String decision, String reason) {
        return NewEvent.of(
                "task.invalidated",
                about().put("adr_id", decision)
                        .put("reason", reason)
                        .put(
                                "rollback_ref",
                                task.work()
                                        .merged()
                                        .map(Work.Workspace::workspaceId)
                                        .orElse(null))
                        .removeNulls());
    }

    public NewEvent removed() {
        return NewEvent.of(
                "task.removed", about().put("reason", "the user removed it").put("removed_by", "user"));
    }

    public NewEvent parked(Task.Parking parking) {
        return NewEvent.of(
                "scheduler.task.parked",
                about().put("request_id", parking.requestId()).put("approval_id", parking.approvalId()));
    }

    public NewEvent delivered(WorkerResult result) {
        return NewEvent.of("scheduler.task.delivered", about().set("worker_result", json.write(result)));
    }

    public NewEvent merged(List<String> files, @Nullable String diffArtifactId) {
        return NewEvent.of(
                "scheduler.task.merged",
                about().put("diff_artifact_id", diffArtifactId).removeNulls().set("changed_files", json.write(files)));
    }

    public NewEvent held() {
        return NewEvent.of("scheduler.task.held", about());
    }

    public NewEvent released(@Nullable String note) {
        return NewEvent.of("scheduler.task.released", about().put("note", note).removeNulls());
    }

    public NewEvent progress(String phase, String text) {
        return NewEvent.of("task.progress", about().put("phase", phase).put("progress_text", text));
    }

    /** A worker's process begins an attempt, or the rest of one. */
    public List<NewEvent> started(Task.Attempt attempt, long pid, @Nullable String workspaceId) {
        ObjectNode both = about().put("agent_id", attempt.agentId())
                .put("workspace_id", workspaceId)
                .removeNulls();
        return List.of(
                NewEvent.of(
                        "agent.started",
                        both.deepCopy()
                                .put("agent_type", task.spec().type().agentType)
                                .put("pid", pid)),
                NewEvent.of(
                        "task.started",
                        both.put("attempt_id", attempt.attemptId()).put("attempt_index", attempt.attemptIndex())));
    }

    public NewEvent agentCompleted(String summary) {
        return NewEvent.of("agent.completed", aboutAgent().put("summary", summary));
    }

    public NewEvent agentFailed(AirError error) {
        return NewEvent.of("agent.failed", aboutAgent().set("error", json.write(error)));
    }

    public NewEvent agentCancelled(String reason) {
        return NewEvent.of("agent.cancelled", aboutAgent().put("reason", reason));
    }

    public NewEvent agentLost(Loss loss, @Nullable Instant lastHeartbeat) {
        ObjectNode payload = aboutAgent().set("detection_reason", json.write(loss));
        return NewEvent.of(
                "agent.lost",
                lastHeartbeat == null ? payload : payload.set("last_heartbeat_at", json.write(lastHeartbeat)));
    }

    public enum Loss {
        HEARTBEAT_TIMEOUT,
        PROCESS_EXIT_WITHOUT_RESULT,
        IPC_BROKEN
    }

    private ObjectNode about() {
        return JsonNodeFactory.instance.objectNode().put("task_id", task.id());
    }

    private ObjectNode aboutAgent() {
        return about().put("agent_id", task.attempt().orElseThrow().agentId());
    }

    private ObjectNode aboutAttempt() {
        return aboutAgent().put("attempt_id", task.attempt().orElseThrow().attemptId());
    }
}
