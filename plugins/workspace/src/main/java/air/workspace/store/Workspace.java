package air.workspace.store;

import air.spi.Reminders;
import air.spi.Request;
import air.spi.Surroundings;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tables.Tables;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A workspace, as Air's own events tell of it. The table is not asked, since an imported event can change a row.
 *
 * @param since when it got its status
 * @param history never empty
 */
public record Workspace(String id, Status status, Instant since, List<Entry> history) {
    public static final String CREATING = "workspace.create.started";
    public static final String CREATED = "workspace.created";
    public static final String NOT_CREATED = "workspace.create.failed";
    public static final String MERGING = "workspace.merge.started";
    public static final String MERGED = "workspace.merge.completed";
    public static final String CONFLICTED = "workspace.merge.conflicted";
    public static final String NOT_MERGED = "workspace.merge.failed";
    public static final String UNDOING = "workspace.undo.started";
    public static final String UNDONE = "workspace.undo.completed";
    public static final String NOT_UNDONE = "workspace.undo.failed";
    public static final String ABANDONED = "workspace.abandoned";
    public static final String CLEANING = "workspace.cleanup.started";
    public static final String CLEANED = "workspace.cleaned";
    public static final String NOT_CLEANED = "workspace.cleanup.failed";

    private static final Map<String, Status> STATUS_AFTER = Map.of(
            CREATED, Status.ACTIVE,
            MERGED, Status.MERGED,
            CONFLICTED, Status.CONFLICTED,
            UNDONE, Status.ACTIVE,
            ABANDONED, Status.ABANDONED,
            CLEANED, Status.CLEANED);
    private static final Map<Status, Duration> RETENTION =
            Map.of(Status.MERGED, Duration.ofDays(7), Status.ABANDONED, Duration.ofDays(3));
    private static final String HISTORY = """
            SELECT type, timestamp, session_id, payload_json FROM events
            WHERE type GLOB 'workspace.*' AND origin = 'host' AND ? IN ('', payload_json ->> 'workspace_id')
            ORDER BY seq""";

    public enum Status {
        ACTIVE,
        MERGED,
        CONFLICTED,
        ABANDONED,
        CLEANED
    }

    public enum Strategy {
        MAIN,
        WORKTREE,
        ISOLATED_COPY
    }

    public record Entry(String type, Instant timestamp, String sessionId, JsonNode payloadJson) {}

    /** What each event's payload, and each tool's input, has at least. */
    public record Named(String workspaceId) {}

    /** The payload of the events that end an effect without it. */
    public record Failed(String workspaceId, AirError error) {}

    /** A session's workspaces, the oldest first. */
    public static List<Workspace> all(Tables session) {
        return select(session, "");
    }

    public static Optional<Workspace> find(Tables session, String id) {
        return Site.isId(id) ? select(session, id).stream().findFirst() : Optional.empty();
    }

    public static Workspace require(Surroundings call, String id) {
        return find(call.tables(), id).orElseThrow(() -> unknown(id + " in the session " + call.sessionId()));
    }

    public static AirException unknown(String id) {
        return new AirException(ErrorKinds.USAGE, "there is no workspace " + id + "; `air workspace list` shows them");
    }

    public String sessionId() {
        return history.get(0).sessionId();
    }

    public boolean isMain() {
        return fact(CREATED, "strategy").equals(Optional.of("main"));
    }

    public boolean isWorktree() {
        return fact(CREATED, "strategy").equals(Optional.of("worktree"));
    }

    public @Nullable String taskId() {
        return fact(CREATED, "task_id").orElse(null);
    }

    /** The payload of its last event of a type. */
    public Optional<JsonNode> last(String type) {
        return history.stream()
                .filter(entry -> entry.type().equals(type))
                .reduce((earlier, later) -> later)
                .map(Entry::payloadJson);
    }

    public Optional<String> fact(String type, String key) {
        return last(type).map(payload -> payload.path(key).textValue());
    }

    /** Whether nothing has followed an intent. */
    public boolean awaits(String intent) {
        return history.get(history.size() - 1).type().equals(intent);
    }

    /** Whether the project has its work, even if it has been cleaned since. */
    public boolean isMerged() {
        return status == Status.MERGED
                || (status == Status.CLEANED && fact(CLEANED, "reason").equals(Optional.of("merged")));
    }

    public Optional<Instant> expiry() {
        return Optional.ofNullable(RETENTION.get(status)).map(since::plus);
    }

    public boolean isDue(Clock clock) {
        return expiry().filter(time -> !time.isAfter(clock.instant())).isPresent();
    }

    /** Keeps its session for as long as it has files, and has it cleaned when they expire. */
    public void remind(Reminders reminders) {
        if (expiry().isPresent()) {
            reminders.set(id, expiry().get());
        } else if (status == Status.CLEANED || isMain()) {
            reminders.clear(id);
        } else {
            reminders.hold(id);
        }
    }

    /** Records what has become of it. */
    public void record(Request request, String type, Object payload) {
        // Should the process die before the last line, this has the hook work out the true time.
        request.reminders().set(id, request.clock().instant().plus(Duration.ofHours(1)));
        request.events().emit(type, payload);
        require(request, id).remind(request.reminders());
    }

    private static List<Workspace> select(Tables session, String id) {
        var histories = new LinkedHashMap<String, List<Entry>>();
        for (Entry entry : session.select(Entry.class, HISTORY, id)) {
            histories
                    .computeIfAbsent(entry.payloadJson().path("workspace_id").asText(), key -> new ArrayList<>())
                    .add(entry);
        }
        return histories.entrySet().stream()
                .filter(found -> Site.isId(found.getKey()))
                .flatMap(found -> of(found.getKey(), found.getValue()).stream())
                .toList();
    }

    private static Optional<Workspace> of(String id, List<Entry> history) {
        Workspace workspace = null;
        for (Entry entry : history) {
            Status status = STATUS_AFTER.get(entry.type());
            if (status != null && (workspace != null || entry.type().equals(CREATED))) {
                workspace = new Workspace(id, status, entry.timestamp(), history);
            }
        }
        return Optional.ofNullable(workspace);
    }
}
