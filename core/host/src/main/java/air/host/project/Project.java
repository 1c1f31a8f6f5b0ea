package air.host.project;

import air.host.json.Json;
import air.host.json.Lazy;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A project's root, and Air's folders in it. Nothing is created until something is written. */
public final class Project {

    private static final String SHARED = ".air/shared";
    private static final String LOCAL = ".air/local";

    private static final Pattern OWN_DATA = Pattern.compile(
            "(?s).*/\\.air/local/(sessions|locks|open-work|due|approvals|backups|data|homes|[^/]+\\.db(-wal|-shm)?)(/.*)?");

    private static final Pattern LOCKED =
            Pattern.compile("(?s).*/\\.air/local/((sessions/[^/]+/)?[^/]+\\.db(-wal|-shm|-journal)?|locks/.+)");

    private final Path root;
    private final Supplier<String> id = Lazy.of(this::loadId);

    public Project(Path root) {
        if (!Files.isDirectory(root)) {
            throw new AirException(ErrorKinds.USAGE, "the project folder " + root + " does not exist");
        }
        this.root = Disk.resolveLinks(root);
    }

    /** The nearest folder upward that Air has used, else the top of the git work tree, else the folder itself. */
    public static Path findRoot(Path start, Home home) {
        return nearest(start, folder -> isMarked(folder) && !home.isAt(folder.resolve(".air")))
                .or(() -> gitRoot(start))
                .orElse(start);
    }

    /** A repository of its own that a folder lies in, if nothing but an earlier use of Air makes it a part of this project. */
    public Optional<Path> otherRepositoryAround(Path start) {
        return nearest(start, folder -> Files.isDirectory(folder.resolve(".git")))
                .filter(top -> top.startsWith(root) && !top.equals(root) && !top.startsWith(local()))
                .filter(top -> !Files.isDirectory(shared()));
    }

    public static Optional<Path> gitRoot(Path start) {
        return nearest(start, folder -> Files.exists(folder.resolve(".git")));
    }

    /** Whether a path without links is among the databases, artifacts and locks of any project, which are Air's alone. */
    public static boolean isOwnData(Path path) {
        return OWN_DATA.matcher(path.toString()).matches();
    }

    /** Whether this process may hold a lock on a path without links, which opening and closing it would drop. */
    public static boolean isLocked(Path path) {
        return LOCKED.matcher(path.toString()).matches();
    }

    public Path root() {
        return root;
    }

    /** What the team shares through version control. */
    public Path shared() {
        return root.resolve(SHARED);
    }

    /** What belongs to this checkout alone. */
    public Path local() {
        return root.resolve(LOCAL);
    }

    /** Makes a folder under {@link #local()}, which hides itself from git. */
    public Path makeLocal(String folder) {
        Disk.readOrCreate(Disk.makeFolder(local()).resolve(".gitignore"), "*\n");
        return Disk.makeFolder(local().resolve(folder));
    }

    /** Makes the folder that belongs to one plugin alone. It is private, as it may hold what the user typed. */
    public Path makeDataFolder(String pluginId) {
        return Disk.makeFolder(makeLocal("data").resolve(pluginId), Disk.PRIVATE_FOLDER);
    }

    public String id() {
        return id.get();
    }

    /** Notes that a home keeps records here, so that {@code air trust} can show another user whose they are. */
    public void noteHome(String homeId) {
        Disk.mark(makeLocal("homes").resolve(homeId));
    }

    public List<String> homeIds() {
        return Disk.list(local().resolve("homes")).stream()
                .map(file -> String.valueOf(file.getFileName()))
                .toList();
    }

    /** Makes the shared folder, and says whether it is new. */
    public boolean initialize() {
        makeLocal("");
        Path descriptor = Disk.makeFolder(shared()).resolve("project.json");
        boolean isNew = !Files.exists(descriptor);
        var content = Json.object().put("project_id", id()).put("name", Objects.toString(root.getFileName(), "root"));
        Disk.readOrCreate(descriptor, Json.pretty(content) + "\n");
        return isNew;
    }

    private String loadId() {
        Path descriptor = shared().resolve("project.json");
        if (!Files.exists(descriptor)) {
            return Disk.read(local().resolve("project-id"))
                    .orElseGet(() -> Disk.readOrCreate(makeLocal("").resolve("project-id"), UUID.randomUUID() + "\n"))
                    .strip();
        }
        String found = Json.text(Disk.readDocument(descriptor).orElseGet(Json::object), "project_id");
        if (found == null || found.isEmpty()) {
            throw new AirException(
                    ErrorKinds.CONFIGURATION, descriptor + " has no \"project_id\"; remove it and run `air init`");
        }
        return found;
    }

    private static boolean isMarked(Path folder) {
        return Stream.of(SHARED, LOCAL).map(folder::resolve).anyMatch(Files::isDirectory);
    }

    private static Optional<Path> nearest(Path start, Predicate<Path> isRoot) {
        return Stream.iterate(start, Objects::nonNull, Path::getParent)
                .filter(isRoot)
                .findFirst();
    }
}
