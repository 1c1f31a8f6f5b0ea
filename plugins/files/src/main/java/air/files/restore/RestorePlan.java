package air.files.restore;

import static java.util.stream.Collectors.toSet;

import air.files.backups.Backup;
import air.files.backups.Backups;
import air.files.backups.Change;
import air.files.backups.Version;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a restore would do, given the files as they are. */
final class RestorePlan {
    private final WorkingTree tree;
    private final Backups backups;
    private final List<Backup> selected;
    private final List<FileHistory> histories;

    /** What becomes of a file. */
    enum Action {
        RESTORE,
        REMOVE,
        UNCHANGED,
        CONFLICT
    }

    record Step(Action action, Change change) {}

    /** Reads the backups, and none of the project's files. */
    RestorePlan(Surroundings call, WorkingTree tree, RestoreTool.Input input) {
        this.tree = tree;
        this.backups = new Backups(call, tree);
        this.selected = select(input);
        if (selected.stream().anyMatch(backup -> !call.ownership().isTrusted(backup.owner()))) {
            throw new AirException(
                    ErrorKinds.PERMISSION,
                    "these backups were made under another Air home, and may have come with the project. Look at them"
                            + " with `git -C .air/local/backups log`, and accept them with `air trust`");
        }
        this.histories = FileHistory.of(selected);
    }

    List<Location> locations() {
        return histories.stream().map(history -> tree.ofKey(history.path())).toList();
    }

    List<Step> steps(boolean force) {
        return histories.stream().map(history -> step(history, force)).toList();
    }

    static List<Change> changes(List<Step> steps) {
        return steps.stream()
                .filter(step -> step.action() == Action.RESTORE || step.action() == Action.REMOVE)
                .map(Step::change)
                .toList();
    }

    /** The folders that the undone changes made. */
    Set<Path> newFolders() {
        return selected.stream()
                .flatMap(backup -> backup.newFolders().stream())
                .map(key -> tree.ofKey(key).file())
                .collect(toSet());
    }

    private Step step(FileHistory history, boolean force) {
        Location location = tree.ofKey(history.path());
        FileState now = tree.read(location);
        Version version = Version.of(now);
        // Where the backups left a file as they found it, there is nothing of theirs to undo.
        if (version.equals(history.original()) || history.latest().equals(history.original())) {
            return new Step(Action.UNCHANGED, new Change(location, now, now));
        }
        if (!force && (history.holdsOthersWork() || !version.equals(history.latest()))) {
            return new Step(Action.CONFLICT, new Change(location, now, now));
        }
        var change = new Change(location, now, backups.stateOf(history.original()));
        return new Step(history.original().exists() ? Action.RESTORE : Action.REMOVE, change);
    }

    private List<Backup> select(RestoreTool.Input input) {
        Stream<Backup> history = Optional.ofNullable(input.asOf())
                .or(backups::newestCommit)
                .map(backups::history)
                .orElseGet(Stream::empty);
        String path = input.path();
        if (path != null) {
            return newestOf(history, path);
        }
        // A worker's changes are to its own copy of the project.
        Stream<Backup> here =
                history.filter(backup -> backup.workingRoot().equals(tree.root().key()));
        if (input.since() != null) {
            Instant since = Times.parse(input.since());
            return here.takeWhile(backup -> !backup.time().isBefore(since)).toList();
        }
        List<Backup> ofSession = here.filter(backup -> backup.session().equals(input.sessionId()))
                .toList();
        if (ofSession.isEmpty()) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "there is no backup from a session " + input.sessionId()
                            + "; `air session list` shows the sessions");
        }
        return ofSession;
    }

    private List<Backup> newestOf(Stream<Backup> history, String path) {
        List<String> keys = List.of(tree.entry(path).key(), tree.follow(path).key());
        return List.of(history.map(backup -> backup.only(keys::contains))
                .filter(backup -> !backup.files().isEmpty())
                .findFirst()
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE,
                        "there is no backup of " + path + "; only changes by Air's file tools are backed up")));
    }
}
