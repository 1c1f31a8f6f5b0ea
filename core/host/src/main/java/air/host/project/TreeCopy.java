package air.host.project;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Copies a file or a folder with its modes, less what git and Air keep in it. The copy stands alone: a link that leads
 * out of the folder is replaced by its target.
 */
public final class TreeCopy {

    private final Path root;

    /** The copy, and the links that led here. A target that holds one of them would be copied without end. */
    private final List<Path> underWay;

    private TreeCopy(Path root, List<Path> underWay) {
        this.root = root;
        this.underWay = underWay;
    }

    public static void copy(Path from, Path to) throws IOException {
        Path root = from.toRealPath();
        new TreeCopy(root, List.of(Disk.resolveLinks(to))).copyEntry(root, to);
    }

    private void copyEntry(Path from, Path to) throws IOException {
        if (leadsOut(from)) {
            copyTarget(from, to);
        } else if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectory(to);
            for (Path entry : Disk.list(from)) {
                if (!entry.endsWith(".git") && !entry.endsWith(".air")) {
                    copyEntry(entry, to.resolve(entry.getFileName()));
                }
            }
        } else {
            Files.copy(from, to, LinkOption.NOFOLLOW_LINKS);
            if (Files.isRegularFile(to, LinkOption.NOFOLLOW_LINKS)) {
                Disk.sync(to);
            }
        }
    }

    private boolean leadsOut(Path entry) throws IOException {
        if (!Files.isSymbolicLink(entry) || !(Files.isRegularFile(entry) || Files.isDirectory(entry))) {
            return false;
        }
        Path target = root.relativize(entry)
                .resolveSibling(Files.readSymbolicLink(entry))
                .normalize();
        return target.isAbsolute() || target.startsWith("..");
    }

    private void copyTarget(Path link, Path to) throws IOException {
        Path target = link.toRealPath();
        List<Path> longer = Stream.concat(underWay.stream(), Stream.of(link)).toList();
        if (longer.stream().anyMatch(place -> place.startsWith(target))) {
            throw new FileSystemException(
                    null, null, "the link " + link + " leads to a folder that holds it or its copy");
        }
        new TreeCopy(target, longer).copyEntry(target, to);
    }
}
