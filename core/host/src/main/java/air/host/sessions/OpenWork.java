package air.host.sessions;

import air.host.events.EventLog;
import air.host.events.EventRows;
import air.spi.events.Event;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one host began in a session and has not ended, each as the event that began it. Imported events never count:
 * they may claim anything.
 */
public record OpenWork(
        List<Event> commands,
        List<Event> tools,
        List<Event> drafts,
        List<Event> agents,
        List<Event> tasks,
        List<Event> intents) {

    private static final String COMMANDS = """
            type = 'command.started'
            AND EXISTS (SELECT 1 FROM command_runs r WHERE r.id = e.command_run_id AND r.completed_at IS NULL)""";
    private static final String TOOLS = """
            type = 'tool.started'
            AND EXISTS (SELECT 1 FROM tool_runs r WHERE r.id = e.tool_run_id AND r.completed_at IS NULL)""";
    private static final String AGENTS = """
            type = 'agent.started'
            AND EXISTS (SELECT 1 FROM agents r WHERE r.id = e.agent_id AND r.completed_at IS NULL)""";
    private static final String DRAFTS = """
            type = 'assistant.message.started'
            AND EXISTS (SELECT 1 FROM message_drafts r
                WHERE r.id = e.payload_json ->> 'message_id' AND r.status = 'streaming')
            AND NOT EXISTS (SELECT 1 FROM events later WHERE later.type = e.type AND later.seq > e.seq
                AND later.payload_json ->> 'message_id' = e.payload_json ->> 'message_id')""";
    private static final String TASKS = """
            type IN ('task.started', 'context.compaction.started')
            AND EXISTS (SELECT 1 FROM tasks r WHERE r.id = e.task_id AND r.status = 'running')
            AND NOT EXISTS (SELECT 1 FROM events later WHERE later.task_id = e.task_id AND later.seq > e.seq
                AND +later.type IN ('task.started', 'context.compaction.started'))""";
    // The session's own record of which types are intents, so that this holds while their plugin is absent.
    private static final String INTENTS = """
            type IN (SELECT type FROM event_schemas WHERE intent_key IS NOT NULL)
            AND EXISTS (SELECT 1 FROM event_schemas s
                WHERE s.type = e.type AND s.version = e.version AND s.intent_key IS NOT NULL
                AND NOT EXISTS (SELECT 1 FROM events later
                    WHERE later.type IN (SELECT value FROM json_each(s.closed_by_json))
                    AND later.seq > e.seq AND later.origin = 'host'
                    AND later.payload_json -> s.intent_key = e.payload_json -> s.intent_key))""";

    /** The newest of each kind comes first, so that a nested run is closed before its caller. */
    public static OpenWork of(EventLog log, WorkIndex.Entry entry) {
        Function<String, List<Event>> find = condition -> log.inspect(database -> database.query(
                EventRows::read,
                "SELECT " + EventRows.COLUMNS + " FROM events e WHERE seq > ? AND lease = ? AND origin = 'host' AND "
                        + condition + " ORDER BY seq DESC",
                entry.afterSeq(),
                entry.owner()));
        return new OpenWork(
                find.apply(COMMANDS),
                find.apply(TOOLS),
                find.apply(DRAFTS),
                find.apply(AGENTS),
                find.apply(TASKS),
                find.apply(INTENTS));
    }

    public boolean isEmpty() {
        return Stream.of(commands, tools, drafts, agents, tasks, intents).allMatch(List::isEmpty);
    }
}
