package air.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.host.approvals.Approver;
import air.host.events.SessionFormat;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.host.sessions.Sessions;
import air.host.store.Database;
import air.host.transfer.Import;
import air.host.transfer.ImportReport;
import air.spi.events.Event;
import air.spi.events.NewEvent;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A host without plugins in a temporary folder. JSON given to it may use single quotes. */
public final class Scratch implements AutoCloseable {
    public static final String SESSION = "s";

    private final Host host;
    private final List<String> notices = new CopyOnWriteArrayList<>();

    public Scratch(Path folder) {
        this(folder, "home");
    }

    /** Starts as a front end does, by recovering. */
    public Scratch(Path folder, String home) {
        host = new Host(new HostSettings(
                Disk.makeFolder(folder.resolve("project")),
                new Home(folder.resolve(home)),
                folder.resolve("no-plugins"),
                Map.of("PATH", System.getenv("PATH")),
                Clock.systemUTC(),
                List.of(),
                null,
                Approver.unattended(Approver.Presence.ABSENT),
                false,
                notices::add));
        host.recover(() -> false);
    }

    public static JsonNode json(String text) {
        try {
            return Json.parse(text.replace('\'', '"').getBytes(UTF_8));
        } catch (Json.MalformedJson e) {
            throw new IllegalArgumentException(text, e);
        }
    }

    /** An envelope of the session {@link #SESSION}. */
    public static ObjectNode envelope(String id, String type, String payload) {
        return (ObjectNode) json("""
                {'id': '%s', 'type': '%s', 'version': 1, 'timestamp': '2026-05-27T10:00:00Z', 'session_id': 's',
                 'source': {'kind': 'main'}, 'route': ['main'], 'payload': %s}""".formatted(id, type, payload));
    }

    public static ObjectNode opening() {
        return envelope("e0", "session.created", "{'session_id': 's', 'project_id': 'p', 'project_root': '.'}");
    }

    public static ObjectNode message(String id) {
        return envelope(id, "user.message.created", messagePayload(id));
    }

    public static String messagePayload(String id) {
        return "{'message_id': '" + id + "', 'canonical_format': 'anthropic', 'content_json': []}";
    }

    public Host host() {
        return host;
    }

    public List<String> notices() {
        return notices;
    }

    public Session session() {
        Sessions sessions = host.sessions();
        return sessions.currentId().map(sessions::open).orElseGet(sessions::currentOrNew);
    }

    public Event emit(String type, String payload) {
        return Producer.user(session(), "test", Event.Origin.HOST)
                .emit(List.of(NewEvent.of(type, json(payload))))
                .get(0);
    }

    /** Creates a task, and starts an agent and an attempt for it. */
    public void startTask(String task, String agent) {
        emit(
                "task.created",
                "{'task_id': '%s', 'type': 'execute', 'title': 'T', 'task_spec_json': {}}".formatted(task));
        emit("agent.started", "{'agent_id': '%s', 'agent_type': 'executor', 'task_id': '%s'}".formatted(agent, task));
        emit(
                "task.started",
                "{'task_id': '%1$s', 'agent_id': '%2$s', 'attempt_id': '%1$s-0', 'attempt_index': 0}"
                        .formatted(task, agent));
    }

    public ImportReport ingest(JsonNode... envelopes) {
        return ingest(Stream.of(envelopes).map(Json::write).collect(joining("\n")));
    }

    public ImportReport ingest(String text) {
        return ingest(new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    public ImportReport ingest(InputStream in) {
        return new Import(host.sessions(), events -> {}).run(in, () -> false);
    }

    /** Each row as its non-null values, joined by bars. */
    public List<String> rows(String sql) {
        return session().log().select(sql).stream()
                .map(row -> row.valueStream()
                        .map(value -> value.isTextual() ? value.asText() : Json.write(value))
                        .collect(joining("|")))
                .toList();
    }

    /** Changes the session behind Air's back. */
    public void tamper(String sql) {
        try (Database database = SessionFormat.open(session().database())) {
            database.execute(sql);
        }
    }

    @Override
    public void close() {
        host.close();
    }
}
