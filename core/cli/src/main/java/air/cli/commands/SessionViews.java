package air.cli.commands;

import air.host.json.Json;
import air.host.json.Timestamps;
import air.host.sessions.Session;
import air.host.sessions.SessionSummary;
import air.host.sessions.Sessions;
import air.host.views.ProjectionStore;
import air.host.views.SessionView;
import air.spi.errors.AirException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.Optional;

/** Sessions as JSON. */
record SessionViews(Sessions sessions) {
    /** A session that cannot be read is listed with its problem, and hides no other. */
    ArrayNode list(boolean withDeleted) {
        return Json.array()
                .addAll(sessions.ids().stream()
                        .map(this::summaryOrProblem)
                        .filter(session ->
                                withDeleted || !session.path("status").asText().equals("deleted"))
                        .sorted(Comparator.comparing(
                                session -> session.path("created_at").asText()))
                        .toList());
    }

    ObjectNode summary(Session session) {
        SessionSummary summary = session.summary();
        return Json.object()
                .put("id", summary.id())
                .put("status", Json.word(summary.status()))
                .put("title", summary.title())
                .put("created_at", Timestamps.toMillis(summary.createdAt()))
                .put("last_event_at", Timestamps.toMillis(summary.lastEventAt()))
                .put("events", summary.events())
                .put("current", sessions.currentId().equals(Optional.of(summary.id())))
                .put("foreign", summary.foreign())
                .put("database", session.database().toString())
                .removeNulls();
    }

    ObjectNode details(Session session) {
        ObjectNode details = summary(session);
        try (var store = new ProjectionStore(session)) {
            SessionView view = store.view();
            details.putArray("tool_runs")
                    .addAll(view.toolRuns().stream().map(SessionViews::toolRun).toList());
            details.putArray("command_runs")
                    .addAll(view.commandRuns().stream()
                            .map(SessionViews::commandRun)
                            .toList());
        }
        return details;
    }

    private ObjectNode summaryOrProblem(String id) {
        try {
            return sessions.peek(id, this::summary);
        } catch (AirException e) {
            return Json.object().put("id", id).put("status", "unreadable").put("problem", e.getMessage());
        }
    }

    private static ObjectNode toolRun(SessionView.ToolRun run) {
        return Json.object()
                .put("id", run.id())
                .put("tool_name", run.tool())
                .put("status", run.status())
                .put("duration_ms", run.durationMs())
                .removeNulls();
    }

    private static ObjectNode commandRun(SessionView.Command run) {
        return Json.object()
                .put("id", run.id())
                .put("tool_run_id", run.toolRunId())
                .put("command", run.command())
                .put("status", Json.word(run.status()))
                .put("exit_code", run.exitCode())
                .removeNulls();
    }
}
