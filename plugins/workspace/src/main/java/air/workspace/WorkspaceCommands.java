package air.workspace;

import air.spi.CommandRequest;
import air.spi.Fork;
import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.terminal.Terminal;
import air.spi.verification.Outcome;
import air.workspace.life.AbandonTool;
import air.workspace.life.Cleanup;
import air.workspace.life.CreateTool;
import air.workspace.life.GcTool;
import air.workspace.merge.DiffTool;
import air.workspace.merge.MergeResult;
import air.workspace.merge.MergeTool;
import air.workspace.merge.UndoTool;
import air.workspace.store.Site;
import air.workspace.store.Workspace;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands under {@code air workspace}. Each works in the session that has its workspace. */
final class WorkspaceCommands {
    private WorkspaceCommands() {}

    record Listing(boolean all) {}

    record Merging(String workspaceId, MergeTool.@Nullable Strategy strategy, boolean overwrite, boolean verify) {}

    private record Row(
            String id,
            String sessionId,
            @Nullable String taskId,
            Workspace.Status status,
            String strategy,
            String path,
            @Nullable Instant expiresAt,
            List<String> recovery) {}

    static boolean list(CommandRequest<Listing> request) {
        var workspaces = new ArrayList<Workspace>();
        request.searchSessions(session -> {
            workspaces.addAll(Workspace.all(session));
            return Optional.empty();
        });
        List<Row> rows = workspaces.stream()
                .filter(workspace -> request.input().all() || workspace.status() != Workspace.Status.CLEANED)
                .filter(workspace -> request.chosenSession()
                        .map(workspace.sessionId()::equals)
                        .orElse(true))
                .sorted(Comparator.comparing(Workspace::id))
                .map(workspace -> rowOf(request, workspace))
                .toList();
        request.terminal()
                .result(
                        rows,
                        rows.isEmpty()
                                ? List.of("There are no workspaces"
                                        + elsewhere(request)
                                                .map(advice -> " here: " + advice)
                                                .orElse("") + ".")
                                : rows.stream()
                                        .flatMap(row -> linesOf(request, row))
                                        .toList());
        return true;
    }

    static boolean create(CommandRequest<CreateTool.Input> request) {
        CreateTool.Output made = request.tools().call(CreateTool.NAME, request.input(), CreateTool.Output.class);
        request.terminal()
                .result(
                        made,
                        Stream.concat(
                                        Stream.of("Made " + made.workspaceId() + " in " + made.path()),
                                        made.notes().stream())
                                .toList());
        return true;
    }

    static boolean diff(CommandRequest<Workspace.Named> request) {
        DiffTool.Output output = call(request, request.input().workspaceId(), DiffTool.NAME, DiffTool.Output.class);
        request.terminal().result(output, output.diff().lines().toList());
        return true;
    }

    static boolean merge(CommandRequest<Merging> request) {
        Merging input = request.input();
        try (Fork.Opened session = sessionOf(request, input.workspaceId())) {
            MergeResult result = session.tools()
                    .call(
                            MergeTool.NAME,
                            new MergeTool.Input(
                                    input.workspaceId(), input.strategy(), input.overwrite(), List.of(), List.of()),
                            MergeResult.class);
            var json = (ObjectNode) request.json().write(result);
            var lines = new ArrayList<>(List.of(result.text()));
            boolean succeeded = result.status() == MergeResult.Status.MERGED;
            if (result.conflictArtifactId() != null) {
                session.artifacts()
                        .find(result.conflictArtifactId())
                        .ifPresent(sides -> lines.add("Both sides: " + sides.file()));
            }
            if (succeeded && input.verify()) {
                request.terminal().progress(Terminal.Tone.FAINT, "Verifying the project");
                AfterMerge check = AfterMerge.verify(session);
                json.set("verification", request.json().write(check));
                lines.addAll(check.text().lines().toList());
                succeeded = check.status() != Outcome.FAILED;
                if (!succeeded) {
                    lines.add("The merge stands. `air workspace undo " + input.workspaceId() + "` takes it back.");
                }
            }
            request.terminal().result(json, lines);
            return succeeded;
        }
    }

    static boolean undo(CommandRequest<Workspace.Named> request) {
        UndoTool.Output output = call(request, request.input().workspaceId(), UndoTool.NAME, UndoTool.Output.class);
        request.terminal().result(output, List.of(output.text()));
        return true;
    }

    static boolean abandon(CommandRequest<AbandonTool.Input> request) {
        AbandonTool.Output output =
                call(request, request.input().workspaceId(), AbandonTool.NAME, AbandonTool.Output.class);
        request.terminal().result(output, List.of(output.text()));
        return true;
    }

    static boolean gc(CommandRequest<GcTool.Input> request) {
        String id = request.input().workspaceId();
        GcTool.Output output = id == null
                ? request.tools().call(GcTool.NAME, request.input(), GcTool.Output.class)
                : call(request, id, GcTool.NAME, GcTool.Output.class);
        var lines = new ArrayList<String>();
        for (Cleanup.Started cleaned : output.cleaned()) {
            lines.add("Cleaned " + cleaned.workspaceId() + ".");
            cleaned.recovery().forEach(way -> lines.add("  " + way));
        }
        output.kept().forEach(reason -> lines.add("Kept " + reason));
        request.terminal().result(output, lines.isEmpty() ? List.of("No workspace is due.") : lines);
        return output.kept().isEmpty();
    }

    private static <O> O call(CommandRequest<?> request, String id, String tool, Class<O> output) {
        try (Fork.Opened session = sessionOf(request, id)) {
            return session.tools().call(tool, request.input(), output);
        }
    }

    private static Fork.Opened sessionOf(Request request, String id) {
        Workspace workspace = request.searchSessions(session -> Workspace.find(session, id))
                .orElseThrow(() -> elsewhere(request)
                        .map(advice ->
                                new AirException(ErrorKinds.USAGE, "there is no workspace " + id + " here: " + advice))
                        .orElseGet(() -> Workspace.unknown(id)));
        return request.fork().finishingIn(workspace.sessionId()).open();
    }

    private static Optional<String> elsewhere(Request request) {
        return Site.projectAround(request.projectRoot())
                .map(project -> "this folder is itself a workspace, so run the command in " + project);
    }

    private static Row rowOf(Request request, Workspace workspace) {
        return new Row(
                workspace.id(),
                workspace.sessionId(),
                workspace.taskId(),
                workspace.status(),
                workspace.fact(Workspace.CREATED, "strategy").orElseThrow(),
                workspace.fact(Workspace.CREATED, "path").orElseThrow(),
                workspace.expiry().orElse(null),
                workspace.history().stream()
                        .filter(entry -> entry.type().equals(Workspace.CLEANING))
                        .flatMap(entry ->
                                request.json().read(entry.payloadJson(), Cleanup.Started.class).recovery().stream())
                        .distinct()
                        .toList());
    }

    private static Stream<String> linesOf(Request request, Row row) {
        String line = "%s  %-10s  %-13s"
                        .formatted(row.id(), request.json().write(row.status()).asText(), row.strategy())
                + (row.taskId() == null ? "" : "  task " + row.taskId())
                + (row.expiresAt() == null ? "" : "  until " + row.expiresAt().truncatedTo(ChronoUnit.SECONDS));
        List<String> details = row.status() == Workspace.Status.CLEANED ? row.recovery() : List.of(row.path());
        return Stream.concat(Stream.of(line.stripTrailing()), details.stream().map(detail -> "  " + detail));
    }
}
