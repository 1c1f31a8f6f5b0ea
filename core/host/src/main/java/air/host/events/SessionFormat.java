package air.host.events;

import air.host.store.Database;
import air.host.store.Format;
import java.nio.file.Path;
import java.util.List;

/**
 * The format of {@code session.db}. Projected tables are not part of it: they are derived from the log, and are
 * replayed when their definition changes.
 */
public final class SessionFormat {

    private static final String FIRST = """
            CREATE TABLE events (
                seq INTEGER PRIMARY KEY,
                id TEXT NOT NULL UNIQUE,
                type TEXT NOT NULL,
                version INTEGER NOT NULL,
                timestamp TEXT NOT NULL,
                session_id TEXT NOT NULL,
                project_id TEXT,
                source_json TEXT NOT NULL,
                route_json TEXT NOT NULL,
                route_text TEXT NOT NULL,
                task_id TEXT,
                agent_id TEXT,
                tool_run_id TEXT,
                command_run_id TEXT,
                origin TEXT NOT NULL,
                lease TEXT NOT NULL,
                payload_json TEXT NOT NULL);
            CREATE INDEX "events.type" ON events (type);
            CREATE INDEX "events.task_id" ON events (task_id) WHERE task_id IS NOT NULL;
            CREATE INDEX "events.agent_id" ON events (agent_id) WHERE agent_id IS NOT NULL;
            CREATE INDEX "events.tool_run_id" ON events (tool_run_id) WHERE tool_run_id IS NOT NULL;
            CREATE INDEX "events.command_run_id" ON events (command_run_id) WHERE command_run_id IS NOT NULL;
            CREATE TABLE event_schemas (
                type TEXT NOT NULL,
                version INTEGER NOT NULL,
                owner TEXT NOT NULL,
                intent_key TEXT,
                closed_by_json TEXT,
                schema_json TEXT NOT NULL,
                PRIMARY KEY (type, version));
            CREATE TABLE projected_tables (name TEXT PRIMARY KEY, owner TEXT NOT NULL, definition_json TEXT NOT NULL);
            CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL);
            """;

    private static final Format FORMAT = new Format(List.of(database -> database.execute(FIRST)));

    private SessionFormat() {}

    /** Makes an empty session, marked as the work of one user's Air. */
    public static void create(Path file, String homeId, Projector core) {
        FORMAT.create(file, database -> {
            database.update("INSERT INTO settings VALUES ('home_id', ?), ('syncs', 0)", homeId);
            TableCatalog.create(database, core);
        });
    }

    public static boolean ownsTable(String name) {
        return name.startsWith("sqlite_") || FIRST.contains("CREATE TABLE " + name + " ");
    }

    public static Database open(Path file) {
        return FORMAT.open(file);
    }
}
