package air.host.registry;

import air.host.events.Projector;
import air.host.events.RegisteredType;
import air.host.events.Update;
import air.host.json.Json;
import air.host.store.TableDefinition;
import air.spi.events.Event;
import java.util.List;

/** Core's tables, and which event updates them how. An event without a projection is only appended to the log. */
public final class CoreProjector implements Projector {

    private static final List<TableDefinition> TABLES =
            Json.list(Json.resource(CoreProjector.class, "tables.json"), TableDefinition::from);

    public static boolean hasTable(String name) {
        return TABLES.stream().anyMatch(table -> table.name().equals(name));
    }

    @Override
    public String owner() {
        return RegisteredType.CORE;
    }

    @Override
    public List<TableDefinition> tables() {
        return TABLES;
    }

    @Override
    public boolean projects(String eventType) {
        return CoreEvent.of(eventType).isPresent();
    }

    @Override
    public void start() {}

    @Override
    public Update plan(Event event) {
        var change = new Change(event);
        return switch (CoreEvent.of(event.type()).orElseThrow()) {
            case SESSION_CREATED -> Conversation.openSession(change);
            case SESSION_ARCHIVED -> Conversation.markSession(change, "archived");
            case SESSION_DELETED -> Conversation.markSession(change, "deleted");
            case USER_MESSAGE_CREATED -> Conversation.addMessage(change, "user");
            case ASSISTANT_MESSAGE_STARTED -> Conversation.startDraft(change);
            case ASSISTANT_MESSAGE_CREATED -> Conversation.finishDraft(change);
            case ASSISTANT_MESSAGE_FAILED -> Conversation.failDraft(change);
            case SUMMARY_CREATED -> Conversation.addSummary(change);
            case AGENT_STARTED -> Runs.startAgent(change);
            case AGENT_COMPLETED -> Runs.finishAgent(change, "completed", "/summary");
            case AGENT_FAILED -> Runs.finishAgent(change, "failed", "/error/message");
            case AGENT_LOST -> Runs.finishAgent(change, "lost", "/detection_reason");
            case AGENT_CANCELLED -> Runs.finishAgent(change, "cancelled", "/reason");
            case TOOL_STARTED -> Runs.startTool(change);
            case TOOL_COMPLETED -> Runs.finishTool(change, "ok");
            case TOOL_FAILED -> Runs.finishTool(change, "error");
            case TOOL_CANCELLED -> Runs.cancelTool(change);
            case COMMAND_STARTED -> Runs.startCommand(change);
            case COMMAND_COMPLETED, COMMAND_FAILED -> Runs.finishCommand(change);
            case TASK_CREATED -> Tasks.update(change, Tasks::create);
            case TASK_STARTED -> Tasks.update(change, Tasks::startAttempt);
            case CONTEXT_COMPACTION_STARTED -> Tasks.update(change, Tasks::start);
            case TASK_COMPLETED, CONTEXT_COMPACTION_COMPLETED -> Tasks.update(change, Tasks::complete);
            case TASK_FAILED, CONTEXT_COMPACTION_FAILED -> Tasks.update(change, Tasks::fail);
            case TASK_BLOCKED -> Tasks.update(change, tasks -> tasks.pause("blocked"));
            case TASK_INTERRUPTED -> Tasks.update(change, tasks -> tasks.pause("interrupted"));
            case TASK_INVALIDATED -> Tasks.update(change, Tasks::invalidate);
            case TASK_CANCELLED -> Tasks.update(change, Tasks::cancel);
            case TASK_REMOVED -> Tasks.update(change, Tasks::remove);
            case ARTIFACT_CREATED -> Results.addArtifact(change);
            case DIAGNOSTIC_CREATED -> Results.addDiagnostic(change);
            case EVIDENCE_CREATED -> Results.addEvidence(change);
            default -> Update.NONE;
        };
    }
}
