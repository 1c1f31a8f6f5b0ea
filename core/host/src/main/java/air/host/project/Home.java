package air.host.project;

import air.host.json.Lazy;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** The user's own Air folder. What is installed there is trusted. */
public final class Home {

    private final Path root;
    private final Path cache;
    private final Supplier<String> id;

    public Home(Path root) {
        this(root, root.resolve("cache"));
    }

    /** With a cache that it may share with other homes. */
    public Home(Path root, Path cache) {
        this.root = root.toAbsolutePath().normalize();
        this.cache = cache.toAbsolutePath().normalize();
        this.id = Lazy.of(() -> Disk.read(this.root.resolve("id"))
                .orElseGet(() -> Disk.readOrCreate(Disk.makeFolder(this.root).resolve("id"), UUID.randomUUID() + "\n"))
                .strip());
    }

    public Path root() {
        return root;
    }

    /** A random id that sessions bear, to tell this user's from those that came with a cloned project. */
    public String id() {
        return id.get();
    }

    /** Holds an empty file for each plugin that is switched off. */
    public Path disabled() {
        return root.resolve("disabled");
    }

    /** Whether an environment is that of a program which Air, with this home, has started. */
    public boolean isParentIn(Map<String, String> environment) {
        String parent = environment.getOrDefault("AIR_PARENT", "");
        return !parent.isEmpty() && isAt(Path.of(parent));
    }

    /** Whether a path leads to this home, by any link. */
    public boolean isAt(Path path) {
        return Disk.resolveLinks(path).equals(Disk.resolveLinks(root));
    }

    public Path cache() {
        return cache;
    }

    public Path logFile() {
        return root.resolve("logs/air.log");
    }
}
