package air.workspace.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import air.spi.Request;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.workspace.files.Change;
import air.workspace.git.Git;
import air.workspace.git.Repository;
import air.workspace.store.Checkout;
import air.workspace.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Moves the user's branch to a commit with a workspace's work and nothing else. The files are merged first, as by any
 * strategy, so wherever this stops the work is merely uncommitted.
 *
 * @param head the commit that the branch and the workspace began with
 */
record FastForward(Git project, Git workspace, Checkout checkout, String head) {

    static FastForward of(Request request, Workspace workspace, Checkout checkout) throws IOException {
        Optional<Git> project = checkout.projectGit(request);
        Optional<Repository> own = checkout.site().repository();
        Optional<String> began = workspace.fact(Workspace.CREATED, "base_ref");
        if (project.isEmpty() || own.isEmpty() || began.isEmpty() || !workspace.isWorktree()) {
            throw impossible("it is not a worktree that began with a commit");
        }
        if (!project.get().head().equals(began)) {
            throw impossible("your branch has moved since it was made");
        }
        return new FastForward(project.get(), project.get().in(own.get()), checkout, began.get());
    }

    /** The worker's commits are kept if they hold nothing but its work. Otherwise one commit stands for them. */
    String commit(List<Change> changes) throws IOException {
        Path scratch = checkout.site().scratch("commit").root();
        Set<String> names =
                changes.stream().map(change -> change.name().toString()).collect(toSet());
        Git staging = workspace.withIndex(scratch.resolve("index"));
        staging.run("read-tree", head);
        try {
            staging.feed(
                    Files.writeString(scratch.resolve("names"), String.join("\0", new TreeSet<>(names)) + "\0"),
                    "update-index",
                    "--add",
                    "--remove",
                    "--replace",
                    "-z",
                    "--stdin");
        } catch (AirException e) {
            throw impossible(e.getMessage());
        }
        String tree = staging.run("write-tree");
        if (!names.containsAll(workspace.list("diff-tree", "-r", "-z", "--name-only", head, tree))) {
            throw impossible("it has changed a submodule");
        }
        String tip = workspace.head().orElse(head);
        String start = requireNonNull(checkout.origin().start());
        boolean keeps = start.equals(head)
                && workspace.isAncestor(head, tip)
                && names.containsAll(workspace.list("diff-tree", "-r", "-z", "--name-only", head, tip));
        if (keeps && tree.equals(workspace.run("rev-parse", tip + "^{tree}"))) {
            return tip;
        }
        String told = keeps
                ? ""
                : workspace.run("log", "--no-show-signature", "--reverse", "--format=%B", start + ".." + tip);
        Path message = Files.writeString(
                scratch.resolve("message"),
                (told.isBlank() ? "Add the work of " + checkout.site().id() : told) + "\n");
        return author().run("commit-tree", "-p", keeps ? tip : head, "-F", message.toString(), tree);
    }

    /** Only the index's entries for the changed files are touched. */
    void advanceTo(String commit) throws IOException {
        project.run("read-tree", "-i", "-m", head, commit);
        author().run(
                        "update-ref",
                        "-m",
                        "air workspace merge " + checkout.site().id(),
                        "HEAD",
                        commit,
                        head);
    }

    private Git author() throws IOException {
        return project.ask("var", "GIT_AUTHOR_IDENT").isPresent() ? project : project.asAir();
    }

    private static AirException impossible(String reason) {
        return new AirException(
                ErrorKinds.TOOL,
                "the workspace cannot be fast-forwarded: " + reason
                        + ". Nothing was changed; use the strategy patch_apply");
    }
}
