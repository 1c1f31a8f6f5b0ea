package air.distribution.benchmark;

import static air.distribution.Workload.SESSION;

import air.distribution.Workload;
import air.host.json.Json;
import air.host.json.Timestamps;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.sqlite.SQLiteConfig;

/** The baseline: the rows that Air writes for a workload, made beforehand and handed straight to sqlite-jdbc. */
final class BareInserts {
    private static final int BATCH = 256;
    private static final List<String> STATEMENTS = List.of(
            """
            INSERT INTO events (seq, id, type, version, timestamp, session_id, project_id, source_json, route_json,
                route_text, task_id, agent_id, tool_run_id, command_run_id, origin, lease, payload_json)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            "INSERT INTO messages (id, session_id, role, canonical_format, created_at, content_json) VALUES (?, ?, ?, ?, ?, ?)",
            "INSERT INTO tool_runs (id, session_id, tool_name, status, started_at, input_json) VALUES (?, ?, ?, ?, ?, ?)",
            """
            INSERT INTO diagnostics (id, session_id, severity, file, line, message, semantic_signature, created_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            "UPDATE tool_runs SET status = ?, completed_at = ?, duration_ms = ?, output_json = ? WHERE id = ?");

    private final List<Object[]> eventRows = new ArrayList<>();
    private final List<Object[]> tableRows = new ArrayList<>();

    BareInserts(String writer, int events) {
        for (int index = 0; index < events; index++) {
            JsonNode event = Workload.event(writer, index);
            eventRows.add(eventRow(index + 2, event));
            tableRows.add(tableRow(index % 4, event.path("payload"), Json.text(event, "timestamp")));
        }
    }

    /** Writes into a session that holds only its opening event. */
    void writeTo(Path database) throws SQLException {
        var config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        try (Connection connection = config.createConnection("jdbc:sqlite:" + database)) {
            var statements = new ArrayList<PreparedStatement>();
            for (String sql : STATEMENTS) {
                statements.add(connection.prepareStatement(sql));
            }
            connection.setAutoCommit(false);
            for (int index = 0; index < eventRows.size(); index++) {
                run(statements.get(0), eventRows.get(index));
                run(statements.get(1 + index % 4), tableRows.get(index));
                if (index % BATCH == BATCH - 1) {
                    connection.commit();
                }
            }
            connection.commit();
        }
    }

    private static void run(PreparedStatement statement, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        statement.executeUpdate();
    }

    private static Object[] eventRow(long seq, JsonNode event) {
        JsonNode payload = event.path("payload");
        return new Object[] {
            seq,
            Json.text(event, "id"),
            Json.text(event, "type"),
            1,
            Timestamps.toNanos(Instant.parse(event.path("timestamp").asText())),
            SESSION,
            "p",
            Json.write(event.path("source")),
            Json.write(event.path("route")),
            "main/executor",
            null,
            null,
            Json.text(payload, "tool_run_id"),
            null,
            "import",
            "baseline",
            Json.write(payload)
        };
    }

    private static Object[] tableRow(int kind, JsonNode payload, String time) {
        Function<String, String> text = key -> Json.text(payload, key);
        Function<String, String> json = key -> Json.write(payload.path(key));
        return switch (kind) {
            case 0 ->
                new Object[] {text.apply("message_id"), SESSION, "user", "anthropic", time, json.apply("content_json")};
            case 1 ->
                new Object[] {
                    text.apply("tool_run_id"),
                    SESSION,
                    text.apply("tool_name"),
                    "running",
                    time,
                    json.apply("input_json")
                };
            case 2 ->
                new Object[] {
                    text.apply("diagnostic_id"),
                    SESSION,
                    "error",
                    text.apply("file"),
                    payload.path("line").asInt(),
                    text.apply("message"),
                    text.apply("semantic_signature"),
                    time
                };
            default ->
                new Object[] {
                    "ok",
                    time,
                    payload.path("duration_ms").asInt(),
                    json.apply("output_json"),
                    text.apply("tool_run_id")
                };
        };
    }
}
