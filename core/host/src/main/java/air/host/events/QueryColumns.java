package air.host.events;

import air.host.json.Json;
import air.host.store.Database;
import air.spi.events.Event;
import air.spi.events.EventSource;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The columns of {@code events} that are derived from the envelope. Recovery finds open work by them. */
record QueryColumns(
        String routeText,
        @Nullable String taskId,
        @Nullable String agentId,
        @Nullable String toolRunId,
        @Nullable String commandRunId) {
    /** The whole log, in rows for both {@link EventRows#read} and {@link #read}. */
    static final String LOG = "SELECT " + EventRows.COLUMNS
            + ", route_text, task_id, agent_id, tool_run_id, command_run_id FROM events ORDER BY seq";

    static QueryColumns of(Event event) {
        return of(event, String.join("/", event.route()));
    }

    static QueryColumns of(Event event, String routeText) {
        return new QueryColumns(
                routeText,
                // A payload with a step address uses task_id for the step, which is no row of tasks.
                event.payload().path("scope").has("chain") ? null : Json.text(event.payload(), "task_id"),
                agentOf(event),
                Json.text(event.payload(), "tool_run_id"),
                Json.text(event.payload(), "command_run_id"));
    }

    static QueryColumns read(ResultSet row) throws SQLException {
        return new QueryColumns(
                row.getString(12), row.getString(13), row.getString(14), row.getString(15), row.getString(16));
    }

    /** Derives them again wherever they differ. */
    static void repair(Database database) {
        database.visit(
                row -> {
                    Event event = EventRows.read(row);
                    QueryColumns derived = of(event);
                    if (!derived.equals(read(row))) {
                        derived.write(database, event.seq());
                    }
                    return true;
                },
                LOG);
    }

    private void write(Database database, long seq) {
        database.update(
                "UPDATE events SET route_text = ?, task_id = ?, agent_id = ?, tool_run_id = ?, command_run_id = ?"
                        + " WHERE seq = ?",
                routeText,
                taskId,
                agentId,
                toolRunId,
                commandRunId,
                seq);
    }

    private static @Nullable String agentOf(Event event) {
        String named = Json.text(event.payload(), "agent_id");
        return named == null && event.source().kind() == EventSource.Kind.AGENT
                ? event.source().id()
                : named;
    }
}
