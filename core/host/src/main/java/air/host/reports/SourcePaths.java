package air.host.reports;

import air.host.project.Disk;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Names files as diagnostics do. */
public final class SourcePaths {

    private SourcePaths() {}

    /** Relative to the working root when inside it, even if it is named through a link. */
    public static String relative(String file, Path workingRoot) {
        try {
            Path path = workingRoot.resolve(file).normalize();
            if (path.startsWith(workingRoot)) {
                return workingRoot.relativize(path).toString();
            }
            Path real = Disk.resolveLinks(path);
            return (real.startsWith(workingRoot) ? workingRoot.relativize(real) : path).toString();
        } catch (InvalidPathException e) {
            return file;
        }
    }
}
