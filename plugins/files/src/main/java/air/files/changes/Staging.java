package air.files.changes;

import air.files.backups.Change;
import air.files.disk.Bytes;
import air.files.disk.Disk;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Writes all new contents beside their places before it renames any in, so that a full disk changes no file. */
final class Staging {
    private final String commit;

    /** The names of staged files follow from the change's commit, so that recovery finds them. */
    Staging(String commit) {
        this.commit = commit;
    }

    /** Fails if the files could not stand together, beside what else is there, or in their folders. */
    static void requireRoom(List<Change> changes) {
        var afterwards = new HashMap<Path, Boolean>();
        changes.forEach(change ->
                afterwards.put(change.location().file(), change.after().exists()));
        Predicate<Path> holdsFile = path -> afterwards.containsKey(path)
                ? afterwards.get(path)
                : Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(path);
        for (Change change : changes) {
            Location location = change.location();
            Path folder = nearestFolder(location);
            if (!Files.isWritable(folder)) {
                throw new Failure(
                        "cannot change " + location.name() + ": the folder " + folder + " is write-protected");
            }
            if (!change.after().exists()) {
                continue;
            }
            Optional<Path> obstacle =
                    Disk.ancestors(location.file()).filter(holdsFile).findFirst();
            if (obstacle.isPresent()) {
                throw new Failure("cannot write " + location.name() + ": " + obstacle.get() + " is not a folder");
            }
            if (Files.isDirectory(location.file(), LinkOption.NOFOLLOW_LINKS)
                    && afterwards.keySet().stream()
                            .noneMatch(other -> other.startsWith(location.file()) && !other.equals(location.file()))) {
                throw new Failure("cannot write " + location.name() + ": it is a folder");
            }
        }
    }

    /**
     * Makes the changes, and has them on the disk before it returns.
     *
     * @param removable the folders that go when the changes leave them empty
     */
    void apply(WorkingTree tree, List<Change> changes, Predicate<Path> removable) throws IOException {
        var staged = new LinkedHashMap<Location, Path>();
        for (Change change : changes) {
            if (change.after().exists()) {
                staged.put(change.location(), stage(change));
            }
        }
        // The lock keeps out other Airs, but not the user's editor.
        for (Change change : changes) {
            if (!tree.readAgain(change.location()).equals(change.before())) {
                throw new Failure(change.location().name() + " was changed by another program just now");
            }
        }
        for (Change change : changes) {
            if (!change.after().exists()) {
                Files.delete(change.location().file());
                removeEmptyFolders(change.location(), removable);
            }
        }
        for (var entry : staged.entrySet()) {
            Files.createDirectories(entry.getKey().folder());
            Disk.rename(entry.getValue(), entry.getKey().file());
        }
        Disk.syncFolders(changes.stream()
                .filter(change -> !change.before().exists() || !change.after().exists())
                .flatMap(change -> Disk.ancestors(change.location().file()))
                .filter(folder -> folder.startsWith(tree.root().file()))
                .toList());
        Disk.syncFolders(
                changes.stream().map(change -> change.location().folder()).toList());
    }

    /** Removes what was staged for a path and never renamed, and says whether there was any. */
    boolean discard(Location location) throws IOException {
        boolean found = false;
        for (Path folder : Disk.ancestors(location.file()).toList()) {
            Path leftover = folder.resolve(nameFor(location));
            found |= Files.exists(leftover, LinkOption.NOFOLLOW_LINKS) && Files.deleteIfExists(leftover);
        }
        return found;
    }

    static void removeEmptyFolders(Location location, Predicate<Path> removable) throws IOException {
        try {
            for (Path folder :
                    Disk.ancestors(location.file()).takeWhile(removable).toList()) {
                if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                    Files.delete(folder);
                }
            }
        } catch (DirectoryNotEmptyException e) {
            // Then neither are those above it.
        }
    }

    private static Path nearestFolder(Location location) {
        return Disk.ancestors(location.file())
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(location.file());
    }

    private Path stage(Change change) throws IOException {
        Location location = change.location();
        Path staged = nearestFolder(location).resolve(nameFor(location));
        try {
            return write(change, staged);
        } catch (IOException e) {
            // The temporary name means nothing to the caller.
            throw new IOException(Failure.reasonOf(e).replace(staged.toString(), location.name()), e);
        }
    }

    private static Path write(Change change, Path staged) throws IOException {
        FileState after = change.after();
        if (after.isLink()) {
            return Files.createSymbolicLink(
                    staged, Disk.asLinkTarget(after.content().text()));
        }
        if (change.before().exists() && !change.before().isLink()) {
            // A copy brings along the owner, the group and extended attributes, as far as the user may set them.
            Files.copy(change.location().file(), staged, StandardCopyOption.COPY_ATTRIBUTES);
        } else {
            Files.createFile(staged);
        }
        Disk.setPermissions(staged, 0600);
        try (var out = new FileOutputStream(staged.toFile())) {
            out.write(after.content().toArray());
            Disk.setPermissions(staged, after.permissions());
            out.getFD().sync();
        }
        return staged;
    }

    private String nameFor(Location location) {
        return ".air-" + Bytes.utf8(commit + location.key()).sha256().substring(0, 16) + ".tmp";
    }
}
