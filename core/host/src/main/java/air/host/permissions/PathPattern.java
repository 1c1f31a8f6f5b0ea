package air.host.permissions;

import air.host.project.Disk;
import air.host.project.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A glob of a rule or a task's scope, for paths whose links are resolved. A match of a folder holds for all under it.
 *
 * @param base the folders before the first wildcard
 */
record PathPattern(Path base, @Nullable Glob rest) {

    /** Read {@code widely}, as suits what takes something away, a bare name matches in every folder. */
    static PathPattern of(String pattern, Path root, Path userHome, boolean widely) {
        String text = widely && pattern.matches("(?!\\.\\.?/?$|~/?$)[^/]+/?") ? "**/" + pattern : pattern;
        List<String> segments = List.of(text.replaceFirst("^~(?=/|$)", "").split("/"));
        Path base = text.matches("~(/.*)?") ? userHome : text.startsWith("/") ? Path.of("/") : root;
        int literal = 0;
        while (literal < segments.size() && !segments.get(literal).matches(".*[*?\\[{].*")) {
            base = base.resolve(segments.get(literal++));
        }
        String rest = String.join("/", segments.subList(literal, segments.size()));
        return new PathPattern(Disk.resolveLinks(base), rest.isEmpty() ? null : Glob.of(rest));
    }

    boolean matches(Path path) {
        if (!path.startsWith(base)) {
            return false;
        }
        return rest == null
                || Stream.iterate(base.relativize(path), Objects::nonNull, Path::getParent)
                        .anyMatch(rest::matches);
    }

    /** Whether it is just this path, with no wildcard. */
    boolean names(Path path) {
        return rest == null && base.equals(path);
    }
}
