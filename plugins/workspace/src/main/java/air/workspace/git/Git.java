package air.workspace.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.spi.Request;
import air.spi.artifacts.Artifact;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.processes.Processes;
import air.workspace.files.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs git on one work tree. It runs no hook, refreshes no index in passing, and never looks for a repository itself,
 * so it cannot mistake the user's for a workspace's.
 */
public record Git(Processes processes, Repository repository, Map<String, String> variables) {
    public static final List<String> CHANGING = List.of("git");
    public static final List<String> LOOKING = List.of("git", "ls-files");

    private static final List<String> SETTINGS = List.of(
            "core.hooksPath=/dev/null",
            "core.fsmonitor=false",
            "core.safecrlf=false",
            "core.splitIndex=false",
            "gc.auto=0",
            "maintenance.auto=false");

    public static Git of(Request request, Repository repository) {
        return new Git(request.processes(), repository, Map.of());
    }

    /** Whether git accepts the repository around a folder, and does not ignore that folder. */
    public static boolean tracks(Request request, Path folder) {
        if (request.findProgram("git").isEmpty()) {
            return false;
        }
        boolean isTop = Files.exists(folder.resolve(".git"));
        List<String> question = isTop ? List.of("rev-parse") : List.of("check-ignore", "-q", ".");
        return request.processes().run(commandOf(question).in(folder)).exitCode() == (isTop ? 0 : 1);
    }

    public Git in(Repository other) {
        return new Git(processes, other, Map.of());
    }

    public Git withIndex(Path file) {
        return with(Map.of("GIT_INDEX_FILE", file.toString()));
    }

    /** For commits that are not the user's, or when git does not know who they are. */
    public Git asAir() {
        return with(Map.ofEntries(
                Map.entry("GIT_AUTHOR_NAME", "Air"),
                Map.entry("GIT_AUTHOR_EMAIL", "air@localhost"),
                Map.entry("GIT_COMMITTER_NAME", "Air"),
                Map.entry("GIT_COMMITTER_EMAIL", "air@localhost")));
    }

    /** What a command prints, which must succeed. */
    public String run(String... arguments) throws IOException {
        return run(List.of(arguments));
    }

    public String run(List<String> arguments) throws IOException {
        return outputOf(arguments, processes.run(specOf(arguments))).stripTrailing();
    }

    public void feed(Path input, String... arguments) throws IOException {
        outputOf(List.of(arguments), processes.run(specOf(List.of(arguments)).reading(input)));
    }

    /** What a command prints, unless it fails. */
    public Optional<String> ask(String... arguments) throws IOException {
        ProcessResult result = processes.run(specOf(List.of(arguments)));
        return result.succeeded() ? Optional.of(textOf(result.output()).strip()) : Optional.empty();
    }

    /** The entries that a command prints with {@code -z}. */
    public List<String> list(String... arguments) throws IOException {
        String output = outputOf(List.of(arguments), processes.run(specOf(List.of(arguments))));
        return output.isEmpty() ? List.of() : List.of(output.split("\0"));
    }

    /** Empty before the first commit. */
    public Optional<String> head() throws IOException {
        return ask("rev-parse", "--verify", "--quiet", "HEAD");
    }

    /** Empty when {@code HEAD} is detached. */
    public Optional<String> branch() throws IOException {
        return ask("symbolic-ref", "--quiet", "--short", "HEAD");
    }

    public boolean isAncestor(String commit, String descendant) throws IOException {
        return ask("merge-base", "--is-ancestor", commit, descendant).isPresent();
    }

    /** The files, and whole folders, that are not as the last commit has them. */
    public List<Path> uncommitted() throws IOException {
        return list("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching")
                .stream()
                .map(entry -> Path.of(entry.substring("XY ".length())))
                .toList();
    }

    /** Those of the files that a commit has, as a checkout would write them, somewhere under an empty folder. */
    public Folder export(String commit, List<Path> names, Folder scratch) throws IOException {
        Git staging = withIndex(scratch.root().resolve("index"));
        staging.run("read-tree", commit);
        Set<String> known = Set.copyOf(staging.list("ls-files", "-z"));
        String wanted = names.stream()
                .map(Path::toString)
                .filter(known::contains)
                .map(name -> name + "\0")
                .collect(joining());
        Folder files = scratch.folder("files");
        staging.feed(
                Files.writeString(scratch.root().resolve("names"), wanted),
                "checkout-index",
                "--prefix=" + files.root() + "/",
                "-z",
                "--stdin");
        return files;
    }

    private Git with(Map<String, String> more) {
        var all = new HashMap<>(variables);
        all.putAll(more);
        return new Git(processes, repository, all);
    }

    private ProcessSpec specOf(List<String> arguments) {
        ProcessSpec spec = commandOf(arguments)
                .in(repository.top())
                .withVariable("GIT_DIR", repository.gitDir().toString())
                .withVariable("GIT_WORK_TREE", repository.top().toString())
                .withVariable(
                        "GIT_INDEX_FILE", repository.gitDir().resolve("index").toString())
                .withVariable("GIT_OPTIONAL_LOCKS", "0");
        variables.forEach(spec::withVariable);
        return spec;
    }

    private static ProcessSpec commandOf(List<String> arguments) {
        var command = new ArrayList<>(List.of("git"));
        SETTINGS.forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(arguments);
        return ProcessSpec.of(command);
    }

    private static String outputOf(List<String> arguments, ProcessResult result) throws IOException {
        if (!result.succeeded()) {
            Optional<Artifact> errors = result.errorOutput();
            String reason = errors.isPresent() ? textOf(errors.get()).strip() : "exit code " + result.exitCode();
            String command = arguments.get(arguments.get(0).equals("-c") ? 2 : 0);
            throw new AirException(ErrorKinds.TOOL, "git " + command + " failed: " + reason);
        }
        return textOf(result.output());
    }

    private static String textOf(Artifact output) throws IOException {
        return new String(Files.readAllBytes(output.file()), UTF_8);
    }
}
