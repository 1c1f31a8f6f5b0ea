package air.files.disk;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;

/**
 * A path whose folders have no symbolic links left in them.
 *
 * @param file absolute
 * @param name for callers: relative to the working root, if inside it
 * @param key for events and backups: relative to the project root, if inside it, so that a project can be moved
 */
public record Location(Path file, String name, String key) {
    public Path folder() {
        return requireNonNullElse(file.getParent(), file);
    }
}
