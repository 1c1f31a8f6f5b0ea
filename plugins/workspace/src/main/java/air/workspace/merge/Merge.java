package air.workspace.merge;

import static java.util.Objects.requireNonNullElse;

import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.events.NewEvent;
import air.workspace.files.Change;
import air.workspace.git.Git;
import air.workspace.merge.MergeResult.Resolution;
import air.workspace.merge.MergeResult.Status;
import air.workspace.merge.MergeTool.Strategy;
import air.workspace.store.Checkout;
import air.workspace.store.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt to merge a workspace, with the project's lock held. */
final class Merge {
    private final ToolRequest<MergeTool.Input> request;
    private final Workspace workspace;
    private final Checkout checkout;
    private final @Nullable Strategy chosen;
    private final Journal journal;
    private final Combiner combiner;
    private final Conflicts conflicts;
    private final List<Change> changes;
    private final Optional<Inheritance> inheritance;

    record Started(
            String workspaceId,
            @Nullable String taskId,
            Strategy strategy,
            @Nullable String targetRef) {}

    record Conflicted(
            String workspaceId,
            @Nullable String taskId,
            List<String> conflictFiles,
            String conflictArtifactId,
            Resolution suggestedResolution) {}

    Merge(ToolRequest<MergeTool.Input> request, Workspace workspace, Checkout checkout) throws IOException {
        this.request = request;
        this.workspace = workspace;
        this.checkout = checkout;
        this.chosen = request.input().strategy();
        this.journal = Journal.ofMerge(checkout.site());
        this.combiner = new Combiner(
                checkout.site().scratch("texts"), chosen != Strategy.COPY_BACK && chosen != Strategy.FAST_FORWARD);
        this.conflicts = new Conflicts(checkout, combiner);
        this.changes = checkout.changes(request);
        this.inheritance = Inheritance.of(request, workspace, checkout);
    }

    MergeResult run() throws IOException {
        Scope scope = request.input().scope();
        List<Path> outside = Change.namesOf(changes).stream()
                .filter(name -> !scope.admits(checkout.shown(name)))
                .toList();
        if (!outside.isEmpty()) {
            return refused(Status.OUT_OF_SCOPE, outside, "it changes files outside the task's scope", "");
        }
        MergeTool.requirePermitted(request, checkout, changes);
        Optional<Git> git = checkout.projectGit(request);
        Optional<MergeResult> untimely = git.isEmpty() || changes.isEmpty() ? Optional.empty() : untimely(git.get());
        if (untimely.isPresent()) {
            return untimely.get();
        }
        List<Path> edited = git.isEmpty() || changes.isEmpty() ? List.of() : edited(git.get());
        Optional<MergeResult> lossy =
                edited.isEmpty() || request.input().overwrite() ? Optional.empty() : lossy(git.orElseThrow(), edited);
        if (lossy.isPresent()) {
            return lossy.get();
        }
        Plan plan = Plan.of(changes, checkout.project(), journal, combiner);
        if (!plan.clashes().isEmpty()) {
            return stopAt(plan.clashes());
        }
        if (chosen == Strategy.FAST_FORWARD && !changes.isEmpty()) {
            return fastForward(FastForward.of(request, workspace, checkout), edited);
        }
        Transfer.MERGE.apply(
                request, workspace, started(plan.combines() ? Strategy.PATCH_APPLY : Strategy.COPY_BACK, null));
        return merged(null, checkout.origin().start() == null ? "" : " Nothing was staged or committed.");
    }

    /** The refusal, if the user's files stand for something else at the moment. */
    private Optional<MergeResult> untimely(Git git) throws IOException {
        Optional<String> unfinished = git.repository().unfinished();
        if (unfinished.isPresent()) {
            return Optional.of(refused(
                    Status.DIRTY,
                    List.of(),
                    "the repository is in the middle of a " + unfinished.get(),
                    " Finish or abort it, and merge again."));
        }
        String branch = checkout.origin().branch();
        Optional<String> began = workspace.fact(Workspace.CREATED, "base_ref");
        if (chosen == null
                && branch != null
                && began.isPresent()
                && !git.branch().equals(Optional.of(branch))
                && !git.isAncestor(began.get(), "HEAD")) {
            return Optional.of(refused(
                    Status.DIRTY,
                    List.of(),
                    "you have left its branch " + branch,
                    " Switch back and merge again, or merge it here with " + command("patch_apply") + "."));
        }
        return Optional.empty();
    }

    /** The changed files that have uncommitted edits of the user's, even those that git was told to overlook. */
    private List<Path> edited(Git git) throws IOException {
        var uncommitted = new ArrayList<>(git.uncommitted());
        if (inheritance.isPresent()) {
            uncommitted.addAll(inheritance.get().among(changes));
        }
        return Change.namesOf(changes).stream()
                .filter(name -> uncommitted.stream().anyMatch(name::startsWith))
                .toList();
    }

    /** The refusal, if the workspace has not kept the edits that it got. */
    private Optional<MergeResult> lossy(Git git, List<Path> edited) throws IOException {
        Optional<String> began = workspace.fact(Workspace.CREATED, "base_ref");
        if (began.isEmpty() || edited.isEmpty()) {
            return Optional.empty();
        }
        Losses losses = Losses.in(edited, changes, checkout, git, began.get());
        String anyway =
                " If its files are as you want them, run `air workspace merge " + workspace.id() + " --overwrite`.";
        List<Path> dropped = inheritance.isEmpty()
                ? List.of()
                : losses.stillUncommitted(inheritance.get().dropped(changes));
        if (!dropped.isEmpty()) {
            return Optional.of(refused(
                    Status.DIRTY,
                    dropped,
                    "its history no longer has your uncommitted edits, which a merge could take from you",
                    " In %s, `git merge %s` brings them back.%s"
                            .formatted(checkout.workingRoot(), inheritance.get().commit(), anyway)));
        }
        List<Path> lost = losses.among(edited);
        return lost.isEmpty()
                ? Optional.empty()
                : Optional.of(refused(
                        Status.DIRTY,
                        lost,
                        "it takes back or overwrites your uncommitted edits",
                        " `air workspace diff %s` shows how. To keep them, put them back in %s.%s"
                                .formatted(workspace.id(), checkout.workingRoot(), anyway)));
    }

    private MergeResult fastForward(FastForward branch, List<Path> entangled) throws IOException {
        if (!entangled.isEmpty()) {
            return refused(
                    Status.DIRTY,
                    entangled,
                    "its commit would include your uncommitted edits",
                    " Use the strategy patch_apply, which commits nothing.");
        }
        String commit = branch.commit(changes);
        Transfer.MERGE.apply(request, workspace, started(Strategy.FAST_FORWARD, commit));
        try {
            branch.advanceTo(commit);
        } catch (AirException | IOException e) {
            return merged(null, " They are not committed, as " + e.getMessage());
        }
        return merged(commit, " Your branch is now at " + commit.substring(0, 10) + ".");
    }

    private MergeResult merged(@Nullable String commit, String remark) throws IOException {
        Optional<String> diff = Transfer.MERGE.complete(request, workspace, commit);
        List<String> files = checkout.shown(Change.namesOf(journal.changes()));
        String outcome = files.isEmpty() ? ", which changes nothing." : ": " + Checkout.few(files) + "." + remark;
        return MergeResult.merged(files, diff, "Merged " + workspace.id() + outcome);
    }

    private MergeResult stopAt(List<Plan.Clash> clashes) throws IOException {
        List<Path> names = clashes.stream().map(clash -> clash.change().name()).toList();
        var blame = new Blame(request, checkout, combiner);
        var parties = EnumSet.noneOf(Blame.Party.class);
        boolean manual = chosen == Strategy.MANUAL_MERGE;
        for (Plan.Clash clash : clashes) {
            manual |= Conflicts.isUnresolved(clash.change());
            parties.add(blame.of(clash));
        }
        String byHand = command("manual_merge");
        if (!manual && parties.equals(Set.of(Blame.Party.USER))) {
            return refused(
                    Status.DIRTY,
                    names,
                    "your uncommitted edits are in the way",
                    " Put them aside and merge again, or combine both with " + byHand + ".");
        }
        List<String> files = checkout.shown(names);
        Resolution resolution = manual ? Resolution.USER_DECISION : Resolution.RETRY_SERIAL;
        String artifact = conflicts.report(request, clashes).id();
        request.events()
                .emit(List.of(
                        NewEvent.of(Workspace.MERGING, started(Strategy.PATCH_APPLY, null)),
                        NewEvent.of(
                                Workspace.CONFLICTED,
                                new Conflicted(workspace.id(), workspace.taskId(), files, artifact, resolution))));
        request.reminders().hold(workspace.id());
        if (chosen == Strategy.MANUAL_MERGE) {
            conflicts.present(clashes, journal);
        }
        String text = manual
                ? sentence("it has conflicts to resolve", names) + " Edit these files in " + checkout.workingRoot()
                        + " until no marker is left, and merge again. One that cannot have markers, such as a binary file, is then taken as it is there."
                : sentence(
                                "it conflicts with "
                                        + (parties.contains(Blame.Party.TASK)
                                                ? "another workspace's merged work"
                                                : "what was committed since"),
                                names)
                        + " Do the task again, or resolve it with " + byHand + ".";
        return new MergeResult(Status.CONFLICTED, changedFiles(), files, resolution, null, artifact, text);
    }

    private MergeResult refused(Status status, List<Path> names, String reason, String advice) {
        return new MergeResult(
                status,
                changedFiles(),
                checkout.shown(names),
                Resolution.USER_DECISION,
                null,
                null,
                sentence(reason, names) + advice);
    }

    private String sentence(String reason, List<Path> names) {
        return workspace.id() + " was not merged, as " + reason
                + (names.isEmpty() ? "" : ": " + Checkout.few(checkout.shown(names))) + ". The project is unchanged.";
    }

    private String command(String strategy) {
        return "`air workspace merge " + workspace.id() + " --strategy " + strategy + "`";
    }

    private List<String> changedFiles() {
        return checkout.shown(Change.namesOf(changes));
    }

    private Started started(Strategy automatic, @Nullable String commit) {
        return new Started(workspace.id(), workspace.taskId(), requireNonNullElse(chosen, automatic), commit);
    }
}
