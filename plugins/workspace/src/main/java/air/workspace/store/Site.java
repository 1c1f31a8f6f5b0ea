package air.workspace.store;

import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.workspace.files.Change;
import air.workspace.files.Folder;
import air.workspace.files.Stamps;
import air.workspace.git.Repository;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's two folders. Their places follow from its id alone, never from a path in an event or a row.
 *
 * @param home {@code .air/local/workspaces}
 */
public record Site(Path projectRoot, Path home, String id) {
    private static final String RECORDS = ".base";

    /**
     * What a workspace was made from.
     *
     * @param depth how many folders the project lies below the top of its repository
     * @param start the workspace's first commit, if it has git
     * @param branch the branch that the user was on, if any
     * @param mergedBefore the workspaces whose work it had from the beginning
     */
    public record Origin(
            String sessionId,
            int depth,
            @Nullable String start,
            @Nullable String branch,
            List<String> mergedBefore) {}

    public static boolean isId(String text) {
        return text.matches("ws_\\w{1,70}");
    }

    public static Site of(Surroundings call, String id) throws IOException {
        if (!isId(id)) {
            throw Workspace.unknown(id);
        }
        return new Site(call.projectRoot(), homeOf(call.projectRoot()), id);
    }

    /** Those that are on the disk, of whichever session, the oldest first. */
    public static List<Site> all(Path projectRoot) throws IOException {
        Path home = homeOf(projectRoot);
        if (!Files.isDirectory(home)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(home)) {
            return folders.map(folder -> String.valueOf(folder.getFileName()))
                    .filter(name -> name.endsWith(RECORDS))
                    .map(name -> name.substring(0, name.length() - RECORDS.length()))
                    .filter(Site::isId)
                    .sorted()
                    .map(id -> new Site(projectRoot, home, id))
                    .toList();
        }
    }

    /** The project that has a folder among its workspaces. */
    public static Optional<Path> projectAround(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(path -> path.endsWith(".air/local/workspaces"))
                .findFirst()
                .map(home -> home.resolve("../../..").normalize());
    }

    /** Where the work is done. */
    public Folder tree() {
        return new Folder(home.resolve(id));
    }

    /** All that Air keeps beside it. */
    public Folder records() {
        return new Folder(home.resolve(id + RECORDS));
    }

    /** The files as it got them. */
    public Folder base() {
        return records().folder("files");
    }

    /** The files in which a manual merge has shown conflicts, as it left them. One that can have no markers is empty. */
    public Folder presented() {
        return records().folder("presented");
    }

    /** An empty folder for one call. */
    public Folder scratch(String name) throws IOException {
        Folder scratch = records().folder("scratch-" + name);
        scratch.delete();
        Files.createDirectories(scratch.root());
        return scratch;
    }

    /** Empty while it is being made, and once it is cleaned. */
    public Optional<Origin> origin() throws IOException {
        if (!records().read(records().root().relativize(originFile())).isRegular()) {
            return Optional.empty();
        }
        var facts = new Properties();
        try (Reader in = Files.newBufferedReader(originFile())) {
            facts.load(in);
        }
        return Optional.of(new Origin(
                facts.getProperty("session", ""),
                Integer.parseInt(facts.getProperty("depth", "0")),
                facts.getProperty("start"),
                facts.getProperty("branch"),
                List.of(facts.getProperty("merged_before", "").split(" "))));
    }

    /** Marks the end of its making. */
    public void note(Origin origin) throws IOException {
        new Stamps(tree(), stampsFile()).take();
        var facts = new Properties();
        facts.setProperty("session", origin.sessionId());
        facts.setProperty("depth", String.valueOf(origin.depth()));
        facts.setProperty("merged_before", String.join(" ", origin.mergedBefore()));
        Optional.ofNullable(origin.start()).ifPresent(commit -> facts.setProperty("start", commit));
        Optional.ofNullable(origin.branch()).ifPresent(branch -> facts.setProperty("branch", branch));
        try (Writer out = Files.newBufferedWriter(originFile())) {
            facts.store(out, null);
        }
    }

    /** How the tree differs from what it got, given those of its present names that count. */
    public List<Change> changesAmong(Set<Path> present) throws IOException {
        Set<Path> names = base().names();
        names.addAll(present);
        names.removeAll(new Stamps(tree(), stampsFile()).untouched(present));
        return Change.between(base(), tree(), names);
    }

    /** Its own repository, if it is a copy that has one, or else its entry in the project's. */
    public Optional<Repository> repository() throws IOException {
        var own = new Repository(tree().root(), tree().root().resolve(".git"));
        return worktree()
                .filter(Repository::exists)
                .or(() -> Optional.of(own).filter(found -> tree().exists() && found.exists()));
    }

    /** Removes both folders, and git's entry for the worktree. */
    public void delete() throws IOException {
        tree().delete();
        Optional<Repository> worktree = worktree();
        if (worktree.isPresent()) {
            // Git's own ways refuse a half-made entry, or prune the user's other worktrees with it.
            new Folder(worktree.get().gitDir()).delete();
        }
        records().delete();
    }

    /** One that the user has moved elsewhere is theirs. */
    private Optional<Repository> worktree() throws IOException {
        Optional<Repository> project = Repository.around(projectRoot);
        if (project.isEmpty()) {
            return Optional.empty();
        }
        Repository entry = project.get().worktree(tree().root());
        return entry.hasMovedAway() ? Optional.empty() : Optional.of(entry);
    }

    private Path stampsFile() {
        return records().root().resolve("stamps.properties");
    }

    private Path originFile() {
        return records().root().resolve("origin.properties");
    }

    private static Path homeOf(Path projectRoot) throws IOException {
        Path local = projectRoot.resolve(".air/local");
        Path home = (Files.exists(local) ? local.toRealPath() : local).resolve("workspaces");
        if (Files.isSymbolicLink(home)) {
            throw new AirException(
                    ErrorKinds.ENVIRONMENT, home + " is a symbolic link, which Air does not follow; make it a folder");
        }
        return home;
    }
}
