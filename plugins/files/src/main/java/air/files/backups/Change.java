package air.files.backups;

import air.files.disk.FileState;
import air.files.disk.Location;
import java.util.Optional;

/**
 * What is to become of one path.
 *
 * @param movedFrom where its content comes from, if it is the new name of a file
 */
public record Change(Location location, FileState before, FileState after, Optional<Location> movedFrom) {
    public Change(Location location, FileState before, FileState after) {
        this(location, before, after, Optional.empty());
    }

    public boolean changesNothing() {
        return before.equals(after);
    }
}
