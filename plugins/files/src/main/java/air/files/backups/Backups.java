package air.files.backups;

import air.files.disk.Disk;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.files.git.Repository;
import air.files.git.TreeBuilder;
import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's backups: one commit for each change, with its files under {@code before/} and {@code after/}. */
public final class Backups {
    private static final String FOLDER = ".air/local/backups";
    private static final String ESCAPE = "%";
    /** Names such as .git and .gitmodules, in any spelling, which git checks or obeys when a tree holds them. */
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("(?is)(%|\\.git|gi.*~[0-9]).*");

    private final Surroundings call;
    private final WorkingTree tree;
    private final Repository repository;

    public Backups(Surroundings call, WorkingTree tree) {
        this.call = call;
        this.tree = tree;
        this.repository = new Repository(call.projectRoot().resolve(FOLDER));
    }

    /** The record of changes that are about to be made. */
    public Backup describe(List<Change> changes) {
        List<String> newFolders = changes.stream()
                .filter(change -> change.after().exists())
                .flatMap(change ->
                        Disk.ancestors(change.location().file()).takeWhile(folder -> !Files.isDirectory(folder)))
                .distinct()
                .map(folder -> tree.at(folder).key())
                .toList();
        List<Backup.Entry> files = changes.stream()
                .map(change -> new Backup.Entry(
                        change.location().key(), Version.of(change.before()), Version.of(change.after())))
                .toList();
        List<Rename> renames = changes.stream()
                .flatMap(change -> change.movedFrom().stream()
                        .map(from -> new Rename(from.key(), change.location().key())))
                .toList();
        return stamped(files, renames, newFolders, Optional.empty());
    }

    /** Puts both sides of the changes on the disk, and gives their commit. It counts once it is published. */
    public String store(String tool, Backup backup, List<Change> changes) {
        var files = new TreeBuilder();
        for (Change change : changes) {
            add(files, "before", change.location(), change.before());
            add(files, "after", change.location(), change.after());
        }
        return access("write", () -> repository.write(files, backup.time(), backup.toMessage(tool)));
    }

    public void publish(String commit) {
        access("write", () -> {
            repository.advanceTo(commit);
            return commit;
        });
    }

    /** Takes files out of a commit's change, because they are as they were before it. */
    public void recordRollback(String commit, List<Backup.Entry> files) {
        List<Backup.Entry> reversed = files.stream().map(Backup.Entry::reversed).toList();
        publish(store("rollback", stamped(reversed, List.of(), List.of(), Optional.of(commit)), List.of()));
    }

    public Optional<String> newestCommit() {
        return access("read", repository::head);
    }

    public boolean holds(String commit) {
        return newestCommit()
                .map(this::links)
                .orElseGet(Stream::empty)
                .anyMatch(link -> link.commit().equals(commit));
    }

    public Backup read(String commit) {
        return access("read", () -> Backup.parse(repository.commit(commit).message()));
    }

    public FileState stateOf(Version version) {
        return version.exists()
                ? new FileState(version.mode(), access("read", () -> repository.blob(version.blob())))
                : FileState.ABSENT;
    }

    /** The changes that took effect, from a commit back in time. They are read as the stream asks for them. */
    public Stream<Backup> history(String newest) {
        var rolledBack = new HashMap<String, Set<String>>();
        return links(newest).mapMulti((link, history) -> {
            Backup backup = link.backup();
            if (backup.rollsBack().isEmpty()) {
                Set<String> gone = rolledBack.getOrDefault(link.commit(), Set.of());
                history.accept(backup.only(path -> !gone.contains(path)));
            } else {
                Set<String> gone = rolledBack.computeIfAbsent(backup.rollsBack().get(), commit -> new HashSet<>());
                backup.files().forEach(file -> gone.add(file.path()));
            }
        });
    }

    private Stream<Link> links(String newest) {
        return Stream.iterate(
                        Optional.of(link(newest)),
                        Optional::isPresent,
                        link -> link.flatMap(Link::parent).map(this::link))
                .flatMap(Optional::stream);
    }

    private Link link(String id) {
        return access("read", () -> {
            Repository.Commit commit = repository.commit(id);
            return new Link(id, commit.parent(), Backup.parse(commit.message()));
        });
    }

    private Backup stamped(
            List<Backup.Entry> files, List<Rename> renames, List<String> newFolders, Optional<String> rollsBack) {
        Instant now = call.clock().instant().truncatedTo(ChronoUnit.MILLIS);
        return new Backup(
                call.ownership().ownId(),
                call.sessionId(),
                now,
                tree.root().key(),
                files,
                renames,
                newFolders,
                rollsBack);
    }

    private static void add(TreeBuilder files, String side, Location location, FileState state) {
        if (state.exists()) {
            var path = new ArrayList<>(List.of(side));
            // An absolute path begins with an empty name.
            for (String name : location.key().split("/")) {
                path.add(name.isEmpty() || NEEDS_ESCAPE.matcher(name).matches() ? ESCAPE + name : name);
            }
            files.add(path, state);
        }
    }

    private static <T> T access(String verb, Access<T> access) {
        try {
            return access.run();
        } catch (IOException e) {
            throw new AirException(
                    ErrorKinds.STORAGE,
                    "cannot %s the backups: %s. If `git -C %s fsck` finds damage, move that folder away"
                            .formatted(verb, Failure.reasonOf(e), FOLDER),
                    e);
        }
    }

    private record Link(String commit, Optional<String> parent, Backup backup) {}

    private interface Access<T> {
        T run() throws IOException;
    }
}
