package air.files.restore;

import air.files.backups.Change;
import air.files.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells whether a file could be put back, given what else the restore does.
 *
 * @param written the files that are put back
 * @param removed the files that go
 * @param removable the folders that go when that leaves them empty
 */
record Room(Set<Path> written, Set<Path> removed, Set<Path> removable) {
    static Room after(List<Change> changes, Set<Path> removable) {
        var written = new HashSet<Path>();
        var removed = new HashSet<Path>();
        changes.forEach(change -> (change.after().exists() ? written : removed)
                .add(change.location().file()));
        return new Room(written, removed, removable);
    }

    boolean fits(Path file) {
        return Disk.ancestors(file).noneMatch(this::holdsFile) && (!isFolder(file) || vanishes(file));
    }

    private boolean holdsFile(Path path) {
        return written.contains(path)
                || (Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !isFolder(path) && !removed.contains(path));
    }

    private boolean vanishes(Path path) {
        if (!isFolder(path) || !removable.contains(path)) {
            return removed.contains(path);
        }
        try (Stream<Path> listing = Files.list(path)) {
            List<Path> entries = listing.toList();
            return !entries.isEmpty() && entries.stream().allMatch(this::vanishes);
        } catch (IOException unlistable) {
            return false;
        }
    }

    private static boolean isFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
    }
}
