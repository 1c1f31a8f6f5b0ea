package air.files.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** File operations that the interrupt of a cancelled call does not break off. */
public final class Disk {
    private static final int MOST_LINKS = 40;

    private Disk() {}

    /** Flushes a file, or a folder's entries. */
    public static void sync(Path path) throws IOException {
        try (var channel = AsynchronousFileChannel.open(path)) {
            channel.force(true);
        }
    }

    /** Flushes the entries of those folders that still exist. */
    public static void syncFolders(Collection<Path> folders) throws IOException {
        for (Path folder : Set.copyOf(folders)) {
            if (Files.isDirectory(folder)) {
                sync(folder);
            }
        }
    }

    public static void writeSynced(Path file, byte[] content) throws IOException {
        try (var out = new FileOutputStream(file.toFile())) {
            out.write(content);
            out.getFD().sync();
        }
    }

    public static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    public static int modeOf(Path path) throws IOException {
        return (Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS);
    }

    public static void setPermissions(Path path, int permissions) throws IOException {
        Files.setAttribute(path, "unix:mode", permissions);
    }

    /** A target for a new link. It keeps a slash at its end, which {@code Path.of} drops unless a URI escapes it. */
    public static Path asLinkTarget(String text) {
        Path plain = Path.of(text);
        if (!text.endsWith("/") || plain.getNameCount() == 0) {
            return plain;
        }
        String escaped = HexFormat.of().withPrefix("%").formatHex((plain + "/").getBytes(UTF_8));
        Path absolute = Path.of(URI.create("file:///" + escaped));
        return plain.isAbsolute() ? absolute : absolute.subpath(0, absolute.getNameCount());
    }

    /** The folders above a path, the nearest first. */
    public static Stream<Path> ancestors(Path path) {
        return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent);
    }

    /** An absolute path with its links resolved, as far as it exists. A dangling link counts as its target. */
    static Path resolveLinks(Path path) {
        return resolveLinks(path, MOST_LINKS);
    }

    private static Path resolveLinks(Path path, int linksLeft) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path parent = path.getParent();
            if (parent == null) {
                return path;
            }
            Path entry =
                    resolveLinks(parent, linksLeft).resolve(path.getFileName()).normalize();
            Optional<Path> target = linkTarget(entry);
            if (target.isPresent() && linksLeft == 0) {
                throw new Failure(entry + " is part of a loop of symbolic links", missing);
            }
            return target.map(next -> resolveLinks(next, linksLeft - 1)).orElse(entry);
        }
    }

    private static Optional<Path> linkTarget(Path path) {
        try {
            return Optional.of(path.resolveSibling(Files.readSymbolicLink(path)));
        } catch (IOException notALink) {
            return Optional.empty();
        }
    }
}
