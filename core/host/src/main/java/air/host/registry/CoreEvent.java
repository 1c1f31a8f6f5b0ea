package air.host.registry;

import static java.util.stream.Collectors.toSet;

import air.host.events.EventType;
import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.spi.events.NewEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Core's event types. Each one's payload is defined by the schema file of its name, beside this class. */
public enum CoreEvent {
    SESSION_CREATED(Keeping.SYNCED),
    SESSION_ARCHIVED(Keeping.SYNCED),
    SESSION_DELETED(Keeping.SYNCED),
    USER_MESSAGE_CREATED,
    ASSISTANT_MESSAGE_STARTED,
    ASSISTANT_MESSAGE_DELTA(Keeping.EPHEMERAL),
    ASSISTANT_MESSAGE_CREATED,
    ASSISTANT_MESSAGE_FAILED,
    AGENT_STARTED,
    AGENT_HEARTBEAT(Keeping.EPHEMERAL),
    AGENT_COMPLETED,
    AGENT_FAILED,
    AGENT_LOST,
    AGENT_CANCELLED,
    TASK_CREATED,
    TASK_STARTED(Keeping.SYNCED),
    TASK_PROGRESS(Keeping.EPHEMERAL),
    TASK_COMPLETED(Keeping.SYNCED),
    TASK_BLOCKED,
    TASK_FAILED,
    TASK_CANCELLED,
    TASK_INTERRUPTED,
    TASK_REMOVED,
    TASK_INVALIDATED,
    TOOL_STARTED(Keeping.SYNCED),
    TOOL_PROGRESS(Keeping.EPHEMERAL),
    TOOL_COMPLETED,
    TOOL_FAILED,
    TOOL_CANCELLED,
    COMMAND_STARTED(Keeping.SYNCED),
    COMMAND_STDOUT_DELTA(Keeping.EPHEMERAL),
    COMMAND_STDERR_DELTA(Keeping.EPHEMERAL),
    COMMAND_COMPLETED,
    COMMAND_FAILED,
    ARTIFACT_CREATED,
    DIAGNOSTIC_CREATED,
    EVIDENCE_CREATED,
    CONTEXT_COMPACTION_REQUESTED,
    CONTEXT_COMPACTION_STARTED,
    CONTEXT_COMPACTION_COMPLETED,
    CONTEXT_COMPACTION_FAILED,
    SUMMARY_CREATED,
    PERMISSION_DECISION_RECORDED(Keeping.SYNCED),
    PERMISSION_PROMPT_REQUESTED(Keeping.SYNCED),
    PERMISSION_PROMPT_RESOLVED(Keeping.SYNCED),
    PERMISSION_CALL_HELD(Keeping.SYNCED),
    PERMISSION_CALL_RELEASED(Keeping.SYNCED),
    REQUIREMENT_CHANGED,
    ARCHITECTURE_PLAN_UPDATED,
    ARCHITECTURE_IMPACT_COMPLETED,
    HUD_FRAME_RENDERED(Keeping.EPHEMERAL);

    private static final Map<String, CoreEvent> BY_TYPE = new HashMap<>();

    static {
        for (CoreEvent event : values()) {
            BY_TYPE.put(event.type, event);
        }
    }

    private final String type = Json.word(this).replace('_', '.');
    private final Keeping keeping;

    private enum Keeping {
        EPHEMERAL,
        COMMITTED,
        SYNCED
    }

    CoreEvent() {
        this(Keeping.COMMITTED);
    }

    CoreEvent(Keeping keeping) {
        this.keeping = keeping;
    }

    public static Optional<CoreEvent> of(String type) {
        return Optional.ofNullable(BY_TYPE.get(type));
    }

    public static List<RegisteredType> registeredTypes() {
        return Arrays.stream(values()).map(CoreEvent::register).toList();
    }

    public static Set<String> namespaces() {
        return BY_TYPE.keySet().stream().map(RegisteredType::namespaceOf).collect(toSet());
    }

    public String type() {
        return type;
    }

    public NewEvent with(JsonNode payload) {
        return NewEvent.of(type, payload);
    }

    private RegisteredType register() {
        var persistence =
                keeping == Keeping.EPHEMERAL ? EventType.Persistence.EPHEMERAL : EventType.Persistence.DURABLE;
        return new RegisteredType(
                new EventType(type, 1, persistence, RegisteredType.CORE),
                JsonSchema.resource(CoreEvent.class, type + ".json"),
                keeping == Keeping.SYNCED,
                null);
    }
}
