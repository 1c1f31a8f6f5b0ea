package air.files.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.files.disk.Bytes;
import air.files.disk.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A git repository with one branch and no work tree. No git program is run, so no configuration, hook, attribute or
 * variable has a say, and a commit costs no process. Writers must hold the project's lock.
 */
public final class Repository {
    private static final String BRANCH = "refs/heads/main";
    private static final Pattern ID = Pattern.compile("[0-9a-f]{40}");
    private static final Pattern PARENT = Pattern.compile("tree [0-9a-f]{40}\nparent ([0-9a-f]{40})\n");
    private static final String CONFIG = """
            [core]
            \trepositoryformatversion = 0
            \tbare = true
            [gc]
            \tauto = 0
            """;

    private final Path folder;
    private final Path git;
    private final ObjectStore objects;

    /** A commit's message, and the one before it. */
    public record Commit(Optional<String> parent, String message) {}

    public Repository(Path folder) {
        this.folder = folder;
        // Git lets no clone bring a folder of this name, with a configuration that a user's `git log` would obey.
        this.git = folder.resolve(".git");
        this.objects = new ObjectStore(git.resolve("objects"));
    }

    /** The newest commit, unless there is none yet. */
    public Optional<String> head() throws IOException {
        Optional<String> head = Optional.empty();
        Path packed = git.resolve("packed-refs");
        if (Files.isRegularFile(git.resolve(BRANCH))) {
            head = Optional.of(textOf(git.resolve(BRANCH)).strip());
        } else if (Files.isRegularFile(packed)) {
            head = textOf(packed)
                    .lines()
                    .filter(line -> line.endsWith(" " + BRANCH))
                    .map(line -> line.split(" ")[0])
                    .findFirst();
        }
        if (head.isPresent() && !ID.matcher(head.get()).matches()) {
            throw new IOException(BRANCH + " names no commit");
        }
        return head;
    }

    /** Stores a commit on top of the head and gives its id. It joins the branch only with {@link #advanceTo}. */
    public String write(TreeBuilder tree, Instant time, String message) throws IOException {
        createIfMissing();
        var written = new ArrayList<GitObject>();
        String signature = " Air <air@localhost> " + time.getEpochSecond() + " +0000\n";
        String text = "tree " + tree.build(written) + "\n"
                + head().map(parent -> "parent " + parent + "\n").orElse("")
                + "author" + signature + "committer" + signature + "\n" + message;
        var commit = new GitObject(GitObject.Type.COMMIT, Bytes.utf8(text));
        written.add(commit);
        objects.write(written);
        return commit.id();
    }

    public void advanceTo(String commit) throws IOException {
        Path branches = Files.createDirectories(git.resolve(BRANCH).getParent());
        replace(BRANCH, commit + "\n");
        Disk.sync(branches);
    }

    public Commit commit(String id) throws IOException {
        String text = objects.read(id).content().text();
        Matcher parent = PARENT.matcher(text);
        return new Commit(
                parent.lookingAt() ? Optional.of(parent.group(1)) : Optional.empty(),
                text.substring(text.indexOf("\n\n") + 2));
    }

    public Bytes blob(String id) throws IOException {
        return objects.read(id).content();
    }

    /** HEAD comes last, so whatever a crash left before it is made again. */
    private void createIfMissing() throws IOException {
        if (Files.exists(git.resolve("HEAD"))) {
            return;
        }
        // It will hold copies of files that only their owner may read.
        Disk.setPermissions(Files.createDirectories(git), 0700);
        Files.createDirectories(git.resolve("objects"));
        Files.createDirectories(git.resolve("refs/heads"));
        replace("config", CONFIG);
        replace("HEAD", "ref: " + BRANCH + "\n");
        Disk.syncFolders(List.of(git.resolve("refs"), git, folder, folder.resolve("..")));
    }

    private void replace(String name, String content) throws IOException {
        Path temporary = git.resolve("air.tmp");
        Files.deleteIfExists(temporary);
        Disk.writeSynced(temporary, content.getBytes(UTF_8));
        Disk.rename(temporary, git.resolve(name));
    }

    private static String textOf(Path file) throws IOException {
        return Bytes.of(Files.readAllBytes(file)).text();
    }
}
