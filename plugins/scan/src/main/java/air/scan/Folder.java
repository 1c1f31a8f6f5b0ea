package air.scan;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An open folder. Its entries are reached through its descriptor, so their paths may be longer than the system allows,
 * and a folder that is swapped for a link does not lead the scan elsewhere. Where Java cannot do that, as on macOS, they
 * are reached by path.
 */
@SuppressWarnings("StreamResourceLeak") // It owns the stream.
final class Folder implements AutoCloseable {

    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");

    private final Path file;
    private final String prefix;
    private final Lineage lineage;
    private final DirectoryStream<Path> stream;
    private final Iterator<Path> children;
    private final AtomicInteger holders = new AtomicInteger(1);

    private Folder(Path file, String prefix, Lineage lineage, DirectoryStream<Path> stream) {
        this.file = file;
        this.prefix = prefix;
        this.lineage = lineage;
        this.stream = stream;
        this.children = stream.iterator();
    }

    static Folder root(Path file) throws IOException {
        Lineage lineage = Lineage.of(Files.readAttributes(file, BasicFileAttributes.class), null);
        return new Folder(file, "", lineage, Files.newDirectoryStream(file));
    }

    Lineage lineageOf(Entry subfolder) {
        return Lineage.of(requireNonNull(subfolder.attributes()), lineage);
    }

    Folder open(Entry subfolder, Lineage its) throws IOException {
        DirectoryStream<Path> opened = stream instanceof SecureDirectoryStream<Path> descriptor
                ? descriptor.newDirectoryStream(subfolder.file().getFileName(), NOFOLLOW_LINKS)
                : Files.newDirectoryStream(subfolder.file());
        return new Folder(subfolder.file(), subfolder.path() + "/", its, opened);
    }

    /** The next children, which are fewer than the limit only at the end. A failure ends the listing with an entry. */
    List<Path> list(int limit, List<Entry> failures) {
        var listed = new ArrayList<Path>();
        try {
            while (listed.size() < limit && children.hasNext()) {
                listed.add(children.next());
            }
        } catch (DirectoryIteratorException e) {
            failures.add(Entry.of(file, prefix + ".", null).failing("list all of it", requireNonNull(e.getCause())));
        }
        return listed;
    }

    /** Gives null for a child that has been removed since it was listed. */
    @Nullable
    Entry examine(Path child) {
        Path name = child.getFileName();
        String path = prefix.concat(name.toString());
        try {
            PosixFileAttributes attributes = stream instanceof SecureDirectoryStream<Path> descriptor
                    ? descriptor
                            .getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS)
                            .readAttributes()
                    : Files.readAttributes(child, PosixFileAttributes.class, NOFOLLOW_LINKS);
            Entry entry = Entry.of(child, path, attributes);
            return attributes.isSymbolicLink() ? withTarget(entry) : entry;
        } catch (NoSuchFileException e) {
            return null;
        } catch (IOException e) {
            return Entry.of(child, path, null).failing("examine it", e);
        }
    }

    int depth() {
        return lineage.depth();
    }

    /** Keeps it open until it is closed once more. */
    Folder share() {
        holders.incrementAndGet();
        return this;
    }

    @Override
    public void close() throws IOException {
        if (holders.decrementAndGet() == 0) {
            stream.close();
        }
    }

    private Entry withTarget(Entry link) {
        try {
            return link.leadingTo(Files.readSymbolicLink(link.file()));
        } catch (IOException byPath) {
            try {
                return link.leadingTo(
                        Files.readSymbolicLink(shortcut().resolve(link.file().getFileName())));
            } catch (IOException e) {
                return link.failing("read its target", byPath);
            }
        }
    }

    /** Java reads links by path alone, but Linux has a short path to each open folder. */
    private Path shortcut() throws IOException {
        try (DirectoryStream<Path> matches = Files.newDirectoryStream(DESCRIPTORS, this::isOwnDescriptor)) {
            Iterator<Path> found = matches.iterator();
            return found.hasNext() ? found.next() : file;
        }
    }

    private boolean isOwnDescriptor(Path descriptor) {
        try {
            return lineage.key()
                    .equals(Files.readAttributes(descriptor, BasicFileAttributes.class)
                            .fileKey());
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
