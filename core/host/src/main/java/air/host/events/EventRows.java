package air.host.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Json;
import air.host.json.Timestamps;
import air.host.store.DamagedRow;
import air.host.store.Rejection;
import air.host.store.Row;
import air.spi.events.Event;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** An event as a row of the table {@code events}. */
public final class EventRows {

    /** What {@link #read} expects, in order. */
    public static final String COLUMNS =
            "seq, id, type, version, timestamp, session_id, project_id, source_json, route_json, payload_json, origin";

    static final String INSERT = """
            INSERT OR IGNORE INTO events (seq, lease, id, type, version, timestamp, session_id, project_id, source_json,
                route_json, route_text, task_id, agent_id, tool_run_id, command_run_id, payload_json, origin)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""";

    /** The places in {@link #columnsOf} that the store fills in. */
    static final int SEQ = 0;

    static final int LEASE = 1;

    /** More than the envelope's keys and names can take. */
    private static final int ENVELOPE_BYTES = 4096;

    private EventRows() {}

    static @Nullable Object[] columnsOf(Event event, RegisteredType type, Provenance provenance) {
        byte[] payloadJson = Json.bytes(event.payload());

        if (payloadJson.length > Envelopes.MAX_BYTES - ENVELOPE_BYTES
                && Json.bytes(Envelopes.write(event)).length > Envelopes.MAX_BYTES) {
            throw new Rejection(
                    Rejection.Code.TOO_LARGE,
                    event.type() + " is larger than the limit of 16 MiB for one event; store an artifact instead");
        }
        QueryColumns query = QueryColumns.of(event, provenance.routeText());
        return new Object[] {
            null,
            null,
            event.id(),
            type.name(),
            event.version(),
            Timestamps.toNanos(event.timestamp()),
            provenance.sessionId(),
            provenance.projectId(),
            provenance.sourceJson(),
            provenance.routeJson(),
            query.routeText(),
            query.taskId(),
            query.agentId(),
            query.toolRunId(),
            query.commandRunId(),
            new String(payloadJson, UTF_8),
            Json.word(event.origin())
        };
    }

    public static Event read(ResultSet row) throws SQLException {
        try {
            return parse(row);
        } catch (RuntimeException e) {
            throw new DamagedRow("event " + row.getLong(1) + " is damaged", e);
        }
    }

    private static Event parse(ResultSet row) throws SQLException {
        return new Event(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getInt(4),
                Timestamps.parse(row.getString(5)).orElseThrow(),
                row.getString(6),
                row.getString(7),
                Envelopes.readSource(Row.readJson(row, 8)),
                Json.texts(Row.readJson(row, 9)),
                Row.readJson(row, 10),
                Json.constant(Event.Origin.class, row.getString(11)));
    }
}
