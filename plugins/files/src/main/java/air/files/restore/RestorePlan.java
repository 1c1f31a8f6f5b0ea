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
import org.jspecify.annotations.Nullable;

/** What a restore would do, given the files as they are. */
final class RestorePlan {
    private final WorkingTree tree;
    private final Backups backups;
    private final List<Backup> selected;
    private final List<FileHistory> histories;
    private final Renames renames;

    /** What becomes of a file. */
    enum Action {
        RESTORE,
        REMOVE,
        UNCHANGED,
        CONFLICT
    }

    /** Why a file is kept. */
    enum Conflict {
        /** Someone else has changed it. Only this one yields to force. */
        CHANGED,
        /** A folder stands in its place, or a file in that of one of its folders. */
        OBSTRUCTED,
        /** It was renamed, and cannot have its old name back. */
        RENAMED
    }

    record Step(Action action, Change change, @Nullable Conflict conflict) {
        static Step leaving(Location location, @Nullable Conflict conflict) {
            return new Step(
                    conflict == null ? Action.UNCHANGED : Action.CONFLICT,
                    new Change(location, FileState.ABSENT, FileState.ABSENT),
                    conflict);
        }

        boolean writes() {
            return action == Action.RESTORE || action == Action.REMOVE;
        }
    }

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
        this.renames = new Renames(selected);
    }

    /** The files that {@link #steps} looks at. */
    List<Location> locations() {
        return histories.stream()
                .filter(history -> !history.cancelsOut())
                .map(history -> tree.ofKey(history.path()))
                .toList();
    }

    List<Step> steps(boolean force) {
        return settled(histories.stream().map(history -> step(history, force)).toList());
    }

    /** All that {@link #steps} could change, for when it fails on a file that may not be read yet. */
    List<Location> candidates(boolean force) {
        return histories.stream()
                .filter(history -> mayChange(history, force))
                .map(history -> tree.ofKey(history.path()))
                .toList();
    }

    static List<Change> changes(List<Step> steps) {
        return steps.stream().filter(Step::writes).map(Step::change).toList();
    }

    /** The folders that the undone changes made. */
    Set<Path> newFolders() {
        return selected.stream()
                .flatMap(backup -> backup.newFolders().stream())
                .map(key -> tree.ofKey(key).file())
                .collect(toSet());
    }

    private boolean mayChange(FileHistory history, boolean force) {
        try {
            return step(history, force).writes();
        } catch (AirException unreadable) {
            return true;
        }
    }

    private Step step(FileHistory history, boolean force) {
        Location location = tree.ofKey(history.path());
        if (history.cancelsOut()) {
            return Step.leaving(location, null);
        }
        FileState now = tree.read(location);
        Version version = Version.of(now);
        if (version.equals(history.original())) {
            return Step.leaving(location, null);
        }
        if (!force && (history.holdsOthersWork() || !version.equals(history.latest()))) {
            return Step.leaving(location, Conflict.CHANGED);
        }
        if (!history.original().exists()) {
            return new Step(Action.REMOVE, new Change(location, now, FileState.ABSENT), null);
        }
        Optional<Location> movedFrom = renames.destinationOf(history.path()).map(tree::ofKey);
        return new Step(
                Action.RESTORE, new Change(location, now, backups.stateOf(history.original()), movedFrom), null);
    }

    /** A file that is kept can stand in the way of others, so this goes on until no more are. */
    private List<Step> settled(List<Step> steps) {
        Set<Path> removable = newFolders();
        List<Step> settled = steps;
        int writing;
        do {
            List<Change> changes = changes(settled);
            writing = changes.size();
            Room room = Room.after(changes, removable);
            Set<String> stranded = settled.stream()
                    .filter(step -> step.action() == Action.CONFLICT)
                    .flatMap(step ->
                            renames.destinationOf(step.change().location().key()).stream())
                    .collect(toSet());
            settled =
                    settled.stream().map(step -> checked(step, room, stranded)).toList();
        } while (changes(settled).size() < writing);
        return settled;
    }

    private static Step checked(Step step, Room room, Set<String> stranded) {
        Location location = step.change().location();
        if (step.action() == Action.RESTORE && !room.fits(location.file())) {
            return Step.leaving(location, Conflict.OBSTRUCTED);
        }
        return step.writes() && stranded.contains(location.key()) ? Step.leaving(location, Conflict.RENAMED) : step;
    }

    private List<Backup> select(RestoreTool.Input input) {
        if (input.asOf() != null && !backups.holds(input.asOf())) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "as_of names no backup of this project; call with dry_run and without as_of to get it");
        }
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
        return List.of(history.map(backup -> Renames.around(backup, keys))
                .filter(backup -> !backup.files().isEmpty())
                .findFirst()
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE,
                        "there is no backup of " + path + "; only changes by Air's file tools are backed up")));
    }
}
