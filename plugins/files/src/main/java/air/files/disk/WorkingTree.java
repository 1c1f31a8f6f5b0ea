package air.files.disk;

import air.spi.Request;
import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The files, as one call may see them. It opens only regular files, and only those that the host allows. */
public final class WorkingTree {
    private static final int USUAL_PERMISSIONS = 0644;

    private final Surroundings call;
    private final Path root;
    private final Path project;
    private final Map<Location, FileState> snapshot = new HashMap<>();

    public WorkingTree(Surroundings call) {
        this.call = call;
        this.root = Disk.resolveLinks(call.workingRoot());
        this.project = Disk.resolveLinks(call.projectRoot());
    }

    public Location root() {
        return at(root);
    }

    /** Where a caller's path leads, through all links. */
    public Location follow(String path) {
        return at(Disk.resolveLinks(given(path)));
    }

    /** What a caller's path names, which may itself be a link. */
    public Location entry(String path) {
        return entry(given(path));
    }

    /** The inverse of {@link Location#key()}. */
    public Location ofKey(String key) {
        return entry(parse(project, key));
    }

    /** For a path that is known to lead through no link. */
    public Location at(Path file) {
        return new Location(file, relative(root, file), relative(project, file));
    }

    /** What was there when this tree first looked, so that all of a call's checks concern the same content. */
    public FileState read(Location location) {
        return snapshot.computeIfAbsent(location, this::readAgain);
    }

    /** What is there now. A folder counts as no file. */
    public FileState readAgain(Location location) {
        Path file = location.file();
        try {
            Optional<BasicFileAttributes> found = attributes(location);
            if (found.isEmpty() || found.get().isDirectory()) {
                return FileState.ABSENT;
            }
            if (found.get().isSymbolicLink()) {
                return new FileState(
                        FileState.LINK, Bytes.utf8(Files.readSymbolicLink(file).toString()));
            }
            requireOpenable(location);
            FileState.requireWithinLimit(location.name(), found.get().size());
            return FileState.file(Disk.modeOf(file), Bytes.of(Files.readAllBytes(file)));
        } catch (IOException e) {
            throw new Failure("cannot read " + Failure.reasonOf(e), e);
        }
    }

    /** Fails unless this is a regular file that the call may open. */
    public void requireOpenable(Location location) throws IOException {
        if (!call.mayRead(location.file())) {
            throw new AirException(ErrorKinds.PERMISSION, "reading " + location.name() + " is not permitted");
        }
        BasicFileAttributes attributes = attributes(location)
                .orElseThrow(() -> new Failure(location.name() + " does not exist; fs.glob finds files by name"));
        if (attributes.isDirectory()) {
            throw new Failure(location.name() + " is a folder; fs.list shows what it holds");
        }
        if (!attributes.isRegularFile()) {
            throw new Failure(location.name() + " is a pipe, a socket or a device, which file tools do not open");
        }
    }

    /** A file with the permissions that the user's umask gives. */
    public FileState newFile(Bytes content) {
        // Java tells the umask only by making something, and a preview may make nothing.
        if (!(call instanceof Request request)) {
            return FileState.file(USUAL_PERMISSIONS, content);
        }
        try {
            Path probe = request.dataFolder().resolve("umask");
            Files.deleteIfExists(probe);
            return FileState.file(Disk.modeOf(Files.createFile(probe)), content);
        } catch (IOException e) {
            throw new Failure("cannot write " + Failure.reasonOf(e), e);
        }
    }

    /** Empty only if nothing is there, and not if the system will not tell. */
    public static Optional<BasicFileAttributes> attributes(Location location) throws IOException {
        try {
            return Optional.of(
                    Files.readAttributes(location.file(), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (FileSystemException e) {
            if (Disk.ancestors(location.file()).anyMatch(Files::isRegularFile)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private Location entry(Path path) {
        Path parent = path.getParent();
        return at(
                parent == null
                        ? path
                        : Disk.resolveLinks(parent).resolve(path.getFileName()).normalize());
    }

    private Path given(String path) {
        if (path.equals("~") || path.startsWith("~/")) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "file tools do not expand the ~ in " + path + "; give an absolute path, or ./" + path
                            + " if you mean the name ~");
        }
        return parse(root, path);
    }

    private static Path parse(Path base, String path) {
        try {
            return base.resolve(path);
        } catch (InvalidPathException e) {
            throw new AirException(ErrorKinds.USAGE, "not a path: " + e.getMessage(), e);
        }
    }

    private static String relative(Path base, Path file) {
        return file.equals(base) ? "." : (file.startsWith(base) ? base.relativize(file) : file).toString();
    }
}
