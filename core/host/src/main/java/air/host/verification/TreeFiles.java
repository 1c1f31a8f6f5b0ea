package air.host.verification;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.processes.ProcessService;
import air.host.project.Disk;
import air.host.project.Glob;
import air.host.project.Project;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists a tree: the files that git tracks or does not ignore, or all without git, less what is never source. */
final class TreeFiles {

    // A repository's own configuration can name a program as its file system monitor.
    private static final List<String> GIT_LISTING = List.of(
            "git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard");

    private final Path root;
    private final ProcessService processes;
    private final List<String> buildMarkers;
    private final List<Glob> ignored;
    private final Map<Path, Boolean> excludedFolders = new HashMap<>();
    private final SortedSet<Path> files = new TreeSet<>();

    private TreeFiles(Path root, ProcessService processes, List<String> buildMarkers, List<Glob> ignored) {
        this.root = root;
        this.processes = processes;
        this.buildMarkers = buildMarkers;
        this.ignored = ignored;
    }

    /** The files, relative to the root. Some may have been deleted since git saw them. */
    static SortedSet<Path> list(Path root, ProcessService processes, List<String> buildMarkers, List<Glob> ignored) {
        var tree = new TreeFiles(root, processes, buildMarkers, ignored);
        tree.addRepository(root);
        return tree.files;
    }

    /** An empty listing means that an outer repository ignores this folder, which then has only itself to go by. */
    private void addRepository(Path folder) {
        Optional<byte[]> listing = Project.gitRoot(folder)
                .flatMap(repository -> processes.query(GIT_LISTING, folder))
                .filter(names -> names.length > 0);
        if (listing.isPresent()) {
            Stream.of(new String(listing.get(), UTF_8).split("\0"))
                    .map(folder::resolve)
                    .forEach(this::add);
        } else {
            Disk.list(folder).forEach(this::add);
        }
    }

    private void add(Path path) {
        if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            if (!isExcluded(path.getParent()) && !isIgnored(path)) {
                files.add(root.relativize(path));
            }
        } else if (!isExcluded(path) && Files.isReadable(path)) {
            if (Files.exists(path.resolve(".git"))) {
                addRepository(path);
            } else {
                Disk.list(path).forEach(this::add);
            }
        }
    }

    private boolean isExcluded(@Nullable Path folder) {
        if (folder == null || folder.equals(root)) {
            return false;
        }
        Boolean known = excludedFolders.get(folder);
        if (known == null) {
            known = isExcluded(folder.getParent())
                    || folder.endsWith(".air/local")
                    || isIgnored(folder)
                    || buildMarkers.stream().map(folder::resolve).anyMatch(Files::exists);
            excludedFolders.put(folder, known);
        }
        return known;
    }

    private boolean isIgnored(Path path) {
        return path.endsWith(".git") || ignored.stream().anyMatch(glob -> glob.matches(root.relativize(path)));
    }
}
