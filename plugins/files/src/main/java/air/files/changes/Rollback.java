package air.files.changes;

import static java.util.stream.Collectors.groupingBy;

import air.files.backups.Backup;
import air.files.backups.Backups;
import air.files.backups.Change;
import air.files.backups.Version;
import air.files.disk.WorkingTree;
import air.spi.ReconcileRequest;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Lock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Settles a change that broke off. It writes a file only if that holds exactly what the change put there. */
public final class Rollback {
    private static final String CRASH = "the process that made the change died";

    private final Request request;
    private final WorkingTree tree;
    private final Transaction.Started intent;
    private final Backups backups;
    private final Backup backup;
    private final Staging staging;

    private enum Progress {
        UNTOUCHED,
        CHANGED,
        OVERWRITTEN
    }

    Rollback(Request request, WorkingTree tree, Transaction.Started intent) {
        this.request = request;
        this.tree = tree;
        this.intent = intent;
        this.backups = new Backups(request, tree);
        this.backup = backups.read(intent.backupCommit());
        this.staging = new Staging(intent.backupCommit());
    }

    /** After a crash, a change that reached all its files stands, and any other is undone. */
    public static void reconcile(ReconcileRequest<Transaction.Started> request) throws IOException {
        Transaction.Started intent = request.payload();
        try (Lock lock = request.lockProject()) {
            Rollback rollback;
            try {
                rollback = new Rollback(request, new WorkingTree(request), intent);
            } catch (AirException backupIsGone) {
                request.events()
                        .emit(
                                Transaction.FAILED,
                                new Transaction.Failed(
                                        intent.changeId(),
                                        AirError.of(ErrorKinds.INTERRUPTED, CRASH + "; " + backupIsGone.getMessage()),
                                        intent.paths()));
                return;
            }
            if (rollback.reachedAllFiles()) {
                request.events().emit(Transaction.COMPLETED, new Transaction.Completed(intent.changeId()));
            } else {
                rollback.run(AirError.of(ErrorKinds.INTERRUPTED, CRASH));
            }
        }
    }

    /** Undoes the change and records its failure. Gives the paths that others have written, which stay as they are. */
    List<String> run(AirError error) throws IOException {
        discardStaged();
        Map<Progress, List<Backup.Entry>> files = survey();
        var undo = new ArrayList<Change>();
        for (Backup.Entry file : files.getOrDefault(Progress.CHANGED, List.of())) {
            undo.add(
                    new Change(tree.ofKey(file.path()), backups.stateOf(file.after()), backups.stateOf(file.before())));
        }
        Predicate<Path> isNew =
                folder -> backup.newFolders().contains(tree.at(folder).key());
        staging.apply(tree, undo, isNew);
        for (Backup.Entry file : backup.files()) {
            Staging.removeEmptyFolders(tree.ofKey(file.path()), isNew);
        }

        List<String> overwritten = files.getOrDefault(Progress.OVERWRITTEN, List.of()).stream()
                .map(Backup.Entry::path)
                .toList();
        backups.recordRollback(
                intent.backupCommit(),
                backup.only(path -> !overwritten.contains(path)).files());
        request.events().emit(Transaction.FAILED, new Transaction.Failed(intent.changeId(), error, overwritten));
        return overwritten;
    }

    private boolean reachedAllFiles() throws IOException {
        Set<Progress> found = survey().keySet();
        return !discardStaged() && found.contains(Progress.CHANGED) && !found.contains(Progress.UNTOUCHED);
    }

    private boolean discardStaged() throws IOException {
        boolean any = false;
        for (Backup.Entry file : backup.files()) {
            any |= staging.discard(tree.ofKey(file.path()));
        }
        return any;
    }

    private Map<Progress, List<Backup.Entry>> survey() {
        return backup.files().stream().collect(groupingBy(this::progressOf));
    }

    private Progress progressOf(Backup.Entry file) {
        try {
            Version now = Version.of(tree.readAgain(tree.ofKey(file.path())));
            if (now.equals(file.before())) {
                return Progress.UNTOUCHED;
            }
            return now.equals(file.after()) ? Progress.CHANGED : Progress.OVERWRITTEN;
        } catch (AirException unreadable) {
            return Progress.OVERWRITTEN;
        }
    }
}
