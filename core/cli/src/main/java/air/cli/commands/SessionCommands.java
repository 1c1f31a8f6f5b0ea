package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Line;
import air.cli.terminal.Listing;
import air.cli.terminal.Style;
import air.host.events.Envelopes;
import air.host.events.EventLog;
import air.host.json.Json;
import air.host.recovery.Audit;
import air.host.registry.CoreEvent;
import air.host.sessions.Pruning;
import air.host.sessions.Session;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code air session}. */
@Command(description = "Start, inspect, verify and remove sessions.", synopsisSubcommandLabel = "COMMAND")
public record SessionCommands(Context context) {
    /** The argument that most of these take. */
    static final class Which {
        @Parameters(paramLabel = "ID", arity = "0..1", description = "The session; by default the current one.")
        @Nullable
        String id;
    }

    @Command(
            name = "new",
            description = "Start a session, which becomes the current one.",
            footer = {"", "Example: air session new --title \"Port to Clang\""})
    Exit create(
            @Option(names = "--title", paramLabel = "TEXT", description = "What it is for.") @Nullable String title) {
        Session session = context.sessions().create(title);
        context.console().result(views().summary(session), List.of(Line.of(session.id())));
        return Exit.DONE;
    }

    @Command(
            name = "list",
            description = "List the project's sessions, the oldest first.",
            footer = {"", "Example: air session list --all"})
    Exit list(@Option(names = "--all", description = "Include the deleted ones.") boolean all) {
        ArrayNode sessions = views().list(all);
        ArrayNode marked = sessions.deepCopy();
        marked.forEach(session ->
                ((ObjectNode) session).put("current", session.path("current").asBoolean() ? "*" : ""));
        context.console()
                .result(
                        sessions,
                        Listing.of(
                                marked,
                                "There are no sessions.",
                                "id",
                                "current",
                                "status",
                                "events",
                                "created_at",
                                "title",
                                "problem"));
        return Exit.DONE;
    }

    @Command(
            name = "show",
            description = "Show a session, with its latest tool runs and programs.",
            footer = {"", "Example: air session show --session ID"})
    Exit show(@Mixin Which which) {
        ObjectNode session = views().details(context.session(which.id));
        var lines = new ArrayList<>(Listing.fields(session.deepCopy().without(List.of("tool_runs", "command_runs"))));
        lines.add(Line.BLANK);
        lines.addAll(
                Listing.of(session.path("tool_runs"), "No tool has run.", "id", "status", "duration_ms", "tool_name"));
        lines.add(Line.BLANK);
        lines.addAll(Listing.of(
                session.path("command_runs"), "No program has run.", "id", "status", "exit_code", "command"));
        context.console().result(session, lines);
        return Exit.DONE;
    }

    @Command(
            name = "verify",
            description = "Compare the tables with a replay of the log, and check the artifacts.",
            footer = {"", "Example: air session verify"})
    Exit verify(@Mixin Which which) {
        Session session = context.session(which.id);
        Audit audit = Audit.verify(session);
        return report(session, audit, "; " + audit.advice());
    }

    @Command(
            name = "rebuild",
            description = "Replace the tables with a replay of the log, then verify.",
            footer = {"", "Example: air session rebuild"})
    Exit rebuild(@Mixin Which which) {
        Session session = context.session(which.id);
        return report(session, Audit.rebuild(session, context.console()::warn), " that a rebuild cannot repair");
    }

    @Command(
            name = "export",
            description = "Print the log as `air events ingest` reads it.",
            footer = {"", "Example: air session export > session.ndjson"})
    Exit export(@Mixin Which which) {
        EventLog log = context.session(which.id).log();
        log.read("*", 0, log.lastSeq(), event -> {
            context.cancellation().throwIfCancelled();
            context.console().record(Envelopes.content(event));
        });
        return Exit.DONE;
    }

    @Command(
            name = "archive",
            description = "End a session. It stays readable, and takes no new work.",
            footer = {"", "Example: air session archive --session ID"})
    Exit archive(
            @Mixin Which which,
            @Option(names = "--reason", paramLabel = "TEXT", description = "Why.") @Nullable String reason) {
        return mark(which, CoreEvent.SESSION_ARCHIVED, reason, "Archived %s.");
    }

    @Command(
            name = "delete",
            description = "Mark a session as deleted, for `air session prune` to remove.",
            footer = {"", "Example: air session delete --session ID"})
    Exit delete(
            @Mixin Which which,
            @Option(names = "--reason", paramLabel = "TEXT", description = "Why.") @Nullable String reason) {
        return mark(
                which,
                CoreEvent.SESSION_DELETED,
                reason,
                "Marked %s as deleted; `air session prune` removes its files.");
    }

    @Command(
            name = "prune",
            description = "Remove the deleted sessions from the disk, with their artifacts.",
            footer = {"", "Example: air session prune --older-than 30d --dry-run"})
    Exit prune(
            @Option(names = "--archived", description = "Also remove the archived ones.") boolean archived,
            @Option(
                            names = "--older-than",
                            paramLabel = "TIME",
                            description = "Also remove those not written for this long, such as 12h or 30d.")
                    @Nullable
                    String age,
            @Option(names = "--dry-run", description = "Only say what would go.") boolean dryRun) {
        var policy = new Pruning.Policy(archived, age == null ? null : ageOf(age));
        Pruning pruning = Pruning.run(context.sessions(), policy, dryRun);

        ObjectNode result = Json.object().put("dry_run", dryRun).set("removed", Json.array(pruning.removed()));
        ArrayNode kept = result.putArray("kept");
        var lines = new ArrayList<Line>();
        pruning.removed().forEach(id -> lines.add(Line.of((dryRun ? "would remove " : "removed ") + id)));
        pruning.kept().forEach((id, reason) -> {
            kept.addObject().put("id", id).put("reason", reason);
            lines.add(Line.of("kept " + id + ": " + reason));
        });
        context.console().result(result, lines.isEmpty() ? List.of(Line.of("There is nothing to remove.")) : lines);
        return Exit.of(!pruning.failed());
    }

    /** Not in minutes: whoever types {@code 6m} here means months, and would lose nearly every session. */
    private static Duration ageOf(String typed) {
        return TimeSpan.parse(typed)
                .filter(age -> typed.endsWith("h") || typed.endsWith("d"))
                .or(() -> TimeSpan.parse(typed + "d"))
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE, "--older-than takes hours or days, such as 12h or 30d, or a number of days"));
    }

    private Exit mark(Which which, CoreEvent type, @Nullable String reason, String confirmation) {
        Session session = context.session(which.id);
        context.userIn(session, Event.Origin.HOST)
                .emit(
                        type,
                        Json.object()
                                .put("session_id", session.id())
                                .put("reason", reason)
                                .removeNulls());
        context.console().result(views().summary(session), List.of(Line.of(confirmation.formatted(session.id()))));
        return Exit.DONE;
    }

    private Exit report(Session session, Audit audit, String advice) {
        ObjectNode result = Json.object()
                .put("status", audit.passed() ? "passed" : "failed")
                .put("session_id", session.id());
        result.set("problems", Json.array(audit.problems()));
        result.set("unchecked", Json.array(audit.unchecked()));
        var lines = new ArrayList<Line>();
        audit.problems().forEach(problem -> lines.add(Line.of(problem)));
        audit.unchecked()
                .forEach(part -> lines.add(Line.of(Style.WARY, "not checked: ").then(part)));
        lines.add(
                audit.passed()
                        ? Line.of(Style.GOOD, "passed")
                                .then(": " + session.id() + " is whole, with "
                                        + Listing.count(session.log().lastSeq(), "event"))
                        : Line.of(Style.BAD, "failed")
                                .then(": " + session.id() + " has "
                                        + Listing.count(audit.problems().size(), "problem") + advice));
        context.console().result(result, lines);
        return Exit.of(audit.passed());
    }

    private SessionViews views() {
        return new SessionViews(context.sessions());
    }
}
