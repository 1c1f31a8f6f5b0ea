package air.files.changes;

import air.files.backups.Backup;
import air.files.backups.Backups;
import air.files.backups.Change;
import air.files.disk.Bytes;
import air.files.disk.Failure;
import air.files.disk.WorkingTree;
import air.spi.ToolRequest;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Changes files all together or not at all: backup, intent, effect, outcome. The caller holds the project's lock. */
public final class Transaction {
    public static final String STARTED = "fs.change.started";
    static final String COMPLETED = "fs.change.completed";
    static final String FAILED = "fs.change.failed";

    private final ToolRequest<?> request;
    private final WorkingTree tree;
    private final String tool;

    /** The payload of {@link #STARTED}. */
    public record Started(String changeId, String backupCommit, List<String> paths, String diffArtifactId) {}

    record Completed(String changeId) {}

    record Failed(String changeId, AirError error, List<String> notRolledBack) {}

    /** What a change left: its diff, and the time of its backup unless there was nothing to change. */
    public record Receipt(String diffArtifactId, Optional<Instant> time) {}

    public Transaction(ToolRequest<?> request, WorkingTree tree, String tool) {
        this.request = request;
        this.tree = tree;
        this.tool = tool;
    }

    /**
     * Makes the changes.
     *
     * @param removable the folders that go when the changes leave them empty
     * @param consequences events that hold exactly if the changes were made
     */
    public Receipt commit(List<Change> changes, Predicate<Path> removable, List<NewEvent> consequences) {
        Staging.requireRoom(changes);
        Bytes diff = Diffs.of(changes);
        request.cancellation().throwIfCancelled();
        String diffId = request.artifacts()
                .store("diff", tool + ".diff", out -> out.write(diff.toArray()))
                .id();
        if (changes.isEmpty()) {
            return new Receipt(diffId, Optional.empty());
        }
        var backups = new Backups(request, tree);
        Backup backup = backups.describe(changes);
        String commit = backups.store(tool, backup, changes);
        var intent = new Started(
                request.toolRunId(),
                commit,
                backup.files().stream().map(Backup.Entry::path).toList(),
                diffId);
        request.events().emit(STARTED, intent);
        try {
            backups.publish(commit);
            new Staging(commit).apply(tree, changes, removable);
            var outcome = new ArrayList<>(List.of(NewEvent.of(COMPLETED, new Completed(intent.changeId()))));
            outcome.addAll(consequences);
            request.events().emit(outcome);
            return new Receipt(diffId, Optional.of(backup.time()));
        } catch (IOException | RuntimeException e) {
            throw rolledBack(intent, e);
        }
    }

    private Failure rolledBack(Started intent, Exception cause) {
        String reason = Failure.reasonOf(cause);
        try {
            List<String> left = new Rollback(request, tree, intent).run(AirError.of(ErrorKinds.TOOL, reason));
            return new Failure(
                    left.isEmpty()
                            ? "nothing was changed: " + reason
                            : reason + "; the change was undone, except in what another program wrote: "
                                    + String.join(", ", left),
                    cause);
        } catch (IOException | RuntimeException e) {
            cause.addSuppressed(e);
            return new Failure(
                    reason + "; undoing the change failed too (" + Failure.reasonOf(e)
                            + "), and Air tries again at its next start",
                    cause);
        }
    }
}
