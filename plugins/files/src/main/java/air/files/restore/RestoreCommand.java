package air.files.restore;

import static java.util.Objects.requireNonNull;

import air.files.backups.Backups;
import air.files.disk.Bytes;
import air.files.disk.WorkingTree;
import air.spi.Command;
import air.spi.CommandRequest;
import air.spi.artifacts.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code air restore file}, {@code time} and {@code session}, which differ only in their argument. */
public final class RestoreCommand implements Command<RestoreCommand.Input> {
    private static final int MOST_PREVIEW_LINES = 400;

    /** Exactly one of the first three is given. */
    public record Input(
            @Nullable String path,
            @Nullable String timestamp,
            @Nullable String id,
            boolean dryRun,
            boolean force) {}

    @Override
    public boolean run(CommandRequest<Input> request) throws IOException {
        Input typed = request.input();
        String since = typed.timestamp() == null
                ? null
                : Times.resolve(typed.timestamp(), request.clock().instant()).toString();
        // The command line has resolved the path, so a tilde in it is a name.
        String path = typed.path() != null && typed.path().startsWith("~") ? "./" + typed.path() : typed.path();
        String newest =
                new Backups(request, new WorkingTree(request)).newestCommit().orElse(null);
        RestoreTool.Output output = request.tools()
                .call(
                        RestoreTool.NAME,
                        new RestoreTool.Input(path, since, typed.id(), newest, typed.dryRun(), typed.force()),
                        RestoreTool.Output.class);

        var lines = new ArrayList<String>();
        if (output.dryRun() && output.diffArtifactId() != null) {
            lines.addAll(
                    preview(request.artifacts().find(output.diffArtifactId()).orElseThrow()));
        }
        output.files().stream()
                .filter(file -> file.action() != RestorePlan.Action.UNCHANGED)
                .forEach(file -> lines.add(describe(file, output.dryRun())));
        if (lines.isEmpty()) {
            lines.add("There is nothing to restore.");
        }
        if (output.files().stream().anyMatch(file -> file.conflict() == RestorePlan.Conflict.CHANGED)) {
            lines.add("With --force, files that were changed since are restored too, after a backup of them.");
        }
        if (output.restoredAt() != null) {
            lines.add("To undo this: air restore time " + output.restoredAt());
        }
        request.terminal().result(output, lines);
        return output.status() == RestoreTool.Status.OK;
    }

    private static List<String> preview(Artifact diff) throws IOException {
        List<String> all =
                Bytes.of(Files.readAllBytes(diff.file())).text().lines().toList();
        var shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_PREVIEW_LINES)));
        if (shown.size() < all.size()) {
            shown.add("The whole diff: air artifact cat " + diff.id());
        }
        if (!shown.isEmpty()) {
            shown.add("");
        }
        return shown;
    }

    private static String describe(RestoreTool.File file, boolean dryRun) {
        return switch (file.action()) {
            case RESTORE -> (dryRun ? "would restore " : "restored ") + file.path();
            case REMOVE -> (dryRun ? "would remove " : "removed ") + file.path();
            case CONFLICT, UNCHANGED ->
                (dryRun ? "would keep " : "kept ") + file.path() + ": " + explain(requireNonNull(file.conflict()));
        };
    }

    private static String explain(RestorePlan.Conflict conflict) {
        return switch (conflict) {
            case CHANGED -> "someone else has changed it since";
            case OBSTRUCTED -> "a folder stands in its place, or a file in that of its folder; move that away first";
            case RENAMED -> "it was renamed, and cannot have its old name back";
        };
    }
}
