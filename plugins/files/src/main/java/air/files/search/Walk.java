package air.files.search;

import air.files.disk.Bytes;
import air.files.disk.Failure;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.spi.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/** Visits what is under a folder, depth first and by name. It follows no link. */
final class Walk {
    private static final int MOST_IGNORE_FILE_BYTES = 1 << 20;

    private final Request request;
    private final WorkingTree tree;
    private final Location start;
    private final Skipped skipped;
    private boolean ignoring;

    /** @param relative its path from where the walk began */
    record Entry(Location location, String relative, BasicFileAttributes attributes) {}

    interface Visitor {
        /** Says whether the walk should go on. */
        boolean visit(Entry entry);
    }

    /** @param includeIgnored whether to visit what git ignores, {@code .git} and {@code .air/local} */
    Walk(Request request, String path, boolean includeIgnored, Skipped skipped) {
        this.request = request;
        this.tree = new WorkingTree(request);
        this.start = tree.follow(path);
        this.skipped = skipped;
        this.ignoring = !includeIgnored;
    }

    /** A file is its own only entry. */
    void run(int depth, Visitor visitor) throws IOException {
        BasicFileAttributes attributes =
                WorkingTree.attributes(start).orElseThrow(() -> new Failure(start.name() + " does not exist"));
        if (attributes.isDirectory()) {
            visit(start.file(), rulesAboveStart(), depth, visitor);
        } else {
            visitor.visit(new Entry(start, String.valueOf(start.file().getFileName()), attributes));
        }
    }

    /** Whether the caller may learn of an entry. One that it may not is counted. Folders are judged before their visit. */
    boolean permits(Entry entry) {
        boolean permitted = entry.attributes().isDirectory()
                || request.mayRead(entry.location().file());
        if (!permitted) {
            skipped.add(Skipped.Reason.WITHHELD);
        }
        return permitted;
    }

    /** Whoever names an ignored folder wants to see into it. */
    private IgnoreRules rulesAboveStart() {
        Path folder = start.file().startsWith(tree.root().file()) ? tree.root().file() : start.file();
        IgnoreRules rules = load(IgnoreRules.NONE, folder, ".git/info/exclude");
        while (!folder.equals(start.file())) {
            rules = load(rules, folder, ".gitignore");
            folder = folder.resolve(start.file().getName(folder.getNameCount()));
            ignoring &= !isIgnored(rules, folder, true);
        }
        return rules;
    }

    private boolean visit(Path folder, IgnoreRules above, int depth, Visitor visitor) throws IOException {
        IgnoreRules rules = load(above, folder, ".gitignore");
        for (Path path : list(folder)) {
            request.cancellation().throwIfCancelled();
            try {
                BasicFileAttributes attributes = attributesOf(path);
                if (isIgnored(rules, path, attributes.isDirectory())) {
                    skipped.add(Skipped.Reason.IGNORED);
                } else if (attributes.isDirectory() && !request.mayRead(path)) {
                    skipped.add(Skipped.Reason.WITHHELD);
                } else if (!visitor.visit(new Entry(
                                tree.at(path), start.file().relativize(path).toString(), attributes))
                        || (attributes.isDirectory() && depth > 1 && !visit(path, rules, depth - 1, visitor))) {
                    return false;
                }
            } catch (IOException e) {
                skipped.add(Skipped.Reason.UNREADABLE);
            }
        }
        return true;
    }

    private boolean isIgnored(IgnoreRules rules, Path path, boolean isFolder) {
        return ignoring && (path.endsWith(".git") || path.endsWith(".air/local") || rules.ignores(path, isFolder));
    }

    private IgnoreRules load(IgnoreRules rules, Path folder, String name) {
        Path file = folder.resolve(name);
        try {
            boolean usable = ignoring
                    && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    && Files.size(file) <= MOST_IGNORE_FILE_BYTES
                    && request.mayRead(file);
            return usable ? rules.plus(folder, Bytes.of(Files.readAllBytes(file))) : rules;
        } catch (IOException e) {
            skipped.add(Skipped.Reason.UNREADABLE);
            return rules;
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static BasicFileAttributes attributesOf(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    }
}
