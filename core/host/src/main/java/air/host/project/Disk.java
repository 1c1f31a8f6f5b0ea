package air.host.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Documents;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** File operations that a crash cannot leave half done, and that fail with a message for the user. */
public final class Disk {
    static final FileAttribute<?> PRIVATE_FOLDER = withMode("rwx------");

    private Disk() {}

    /** Explains an I/O failure. The action reads like {@code "write /some/file"}. */
    public static AirException failure(String action, IOException cause) {
        String reason;
        if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof FileAlreadyExistsException existing) {
            reason = existing.getFile() + " is in the way";
        } else if (cause instanceof FileSystemException other && other.getReason() != null) {
            reason = other.getReason();
        } else {
            reason = String.valueOf(cause.getMessage());
        }
        return new AirException(ErrorKinds.ENVIRONMENT, "cannot " + action + ": " + reason, cause);
    }

    public static Path makeFolder(Path folder, FileAttribute<?>... attributes) {
        try {
            return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, attributes);
        } catch (IOException e) {
            throw failure("create the folder " + folder, e);
        }
    }

    /** Makes a new folder that only its owner can enter. */
    public static Path makePrivateFolder(Path folder) {
        try {
            return Files.createDirectory(folder, PRIVATE_FOLDER);
        } catch (IOException e) {
            throw failure("create the folder " + folder, e);
        }
    }

    /** Makes a new, empty file that only its owner can read. */
    public static Path makePrivateFile(Path file) {
        try {
            return Files.createFile(file, withMode("rw-------"));
        } catch (IOException e) {
            throw failure("create " + file, e);
        }
    }

    /** A name beside {@code path} that no other writer uses. */
    public static Path temporaryFor(Path path) {
        return path.resolveSibling(
                "." + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36) + ".tmp");
    }

    public static boolean isTemporary(Path path) {
        return String.valueOf(path.getFileName()).matches("\\.\\w+\\.tmp");
    }

    /** Replaces a file, so that readers see all of the old content or all of the new. */
    public static void replace(Path file, String content) {
        writeBeside(file, content, temporary -> Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE));
    }

    /** The content of a file, which is created first if it is missing. Of racing creators, one wins for all. */
    public static String readOrCreate(Path file, String content) {
        if (!Files.exists(file)) {
            writeBeside(file, content, temporary -> linkIfAbsent(temporary, file));
        }
        return read(file).orElse(content);
    }

    /** Makes an empty file whose name survives a power cut, and says whether it is new. */
    public static boolean mark(Path file) {
        try {
            sync(Files.createFile(file).resolveSibling("."));
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            throw failure("write " + file, e);
        }
    }

    public static Optional<String> read(Path file) {
        try {
            return Optional.of(new String(Files.readAllBytes(file), UTF_8));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read " + file, e);
        }
    }

    /** Reads a file of YAML or JSON, if it exists. */
    public static Optional<JsonNode> readDocument(Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new AirException(ErrorKinds.CONFIGURATION, file + " is not a regular file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(Documents.read(file.toString(), in));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failure("read " + file, e);
        }
    }

    /** Gives a finished folder its name, unless another writer was first. */
    public static boolean publishFolder(Path temporary, Path folder) {
        try {
            Files.move(temporary, folder, StandardCopyOption.ATOMIC_MOVE);
            sync(folder.resolve(".."));
            return true;
        } catch (IOException e) {
            if (Files.exists(temporary) && Files.isDirectory(folder)) {
                return false;
            }
            throw failure("create " + folder, e);
        } finally {
            deleteTree(temporary);
        }
    }

    /** Flushes a file, or a folder's entries, to the disk. */
    public static void sync(Path path) throws IOException {
        // Unlike a FileChannel, this one is not closed by an interrupt of a cancelled tool's thread.
        try (var channel = AsynchronousFileChannel.open(path)) {
            channel.force(true);
        }
    }

    /** Changes whenever the file's content may have, even if its modification time was put back. */
    public static String stamp(Path file) throws IOException {
        return new TreeMap<>(Files.readAttributes(file, "unix:size,lastModifiedTime,ctime,ino"))
                .values()
                .toString();
    }

    /** A folder's entries by name; none if it does not exist. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw failure("list " + folder, e);
        }
    }

    /** The entries that another program of this user would see: none if the folder cannot be read. */
    public static List<Path> listIfReadable(Path folder) {
        try {
            return list(folder);
        } catch (AirException | UncheckedIOException e) {
            return List.of();
        }
    }

    /** Removes a file or a folder, if it exists. Links are removed, not followed. */
    public static void deleteTree(Path root) {
        if (!Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (NoSuchFileException e) {
            // Another process removed it first.
        } catch (IOException e) {
            throw failure("remove " + root, e);
        }
    }

    /** The path with all links resolved, as far as it exists. A dangling link counts as its target. */
    public static Path resolveLinks(Path path) {
        return resolveLinks(path.toAbsolutePath(), 40);
    }

    private static Path resolveLinks(Path path, int linksLeft) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path parent = path.getParent();
            if (parent == null) {
                return path;
            }
            Path resolved =
                    resolveLinks(parent, linksLeft).resolve(path.getFileName()).normalize();
            try {
                return linksLeft > 0 && Files.isSymbolicLink(resolved)
                        ? resolveLinks(resolved.resolveSibling(Files.readSymbolicLink(resolved)), linksLeft - 1)
                        : resolved;
            } catch (IOException unreadable) {
                return resolved;
            }
        }
    }

    private static void linkIfAbsent(Path temporary, Path file) throws IOException {
        try {
            Files.createLink(file, temporary);
        } catch (FileSystemException e) {
            // Either another creator won, or this file system has no hard links.
            if (!Files.exists(file)) {
                Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static void writeBeside(Path file, String content, Publisher publisher) {
        Path temporary = temporaryFor(file);
        try {
            Files.createFile(temporary);
            try (var out = new FileOutputStream(temporary.toFile())) {
                out.write(content.getBytes(UTF_8));
                out.getFD().sync();
            }
            publisher.publish(temporary);
        } catch (IOException e) {
            throw failure("write " + file, e);
        } finally {
            deleteTree(temporary);
        }
    }

    private interface Publisher {
        void publish(Path temporary) throws IOException;
    }

    private static FileAttribute<?> withMode(String mode) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
    }
}
