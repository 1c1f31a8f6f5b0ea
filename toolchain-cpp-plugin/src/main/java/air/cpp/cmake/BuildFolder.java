package air.cpp.cmake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a project is built.
 *
 * @param notes what the user should know about this choice
 */
public record BuildFolder(Path path, Origin origin, List<String> notes) {
    /** How the folder was chosen. */
    public enum Origin {
        /** The user named it. */
        NAMED,
        /** It is the project's only one. */
        FOUND,
        /** It is Air's own, to make and to empty. */
        MANAGED
    }

    public CMakeCache cache() throws IOException {
        return CMakeCache.in(path);
    }

    /** Whether CMake has written a build system for these sources here. A failed first run leaves only a cache. */
    public boolean isConfiguredFor(Path root) throws IOException {
        CMakeCache cache = cache();
        return cache.belongsTo(root)
                && Files.exists(path.resolve(cache.buildProgram().file()));
    }

    /** Makes Air's own folder usable. One that came along with a copy or a move of the project starts afresh. */
    public void prepareFor(Path root) throws IOException {
        if (origin != Origin.MANAGED) {
            return;
        }
        if (cache().isForeignTo(root)) {
            try (Stream<Path> files = Files.walk(path)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        // In a worker's copy of the project, nothing above hides this folder from git.
        Files.writeString(Files.createDirectories(path).resolve(".gitignore"), "*\n");
    }
}
