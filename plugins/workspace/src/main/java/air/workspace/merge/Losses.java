package air.workspace.merge;

import air.workspace.files.Change;
import air.workspace.files.Folder;
import air.workspace.files.Revision;
import air.workspace.files.Version;
import air.workspace.git.Git;
import air.workspace.store.Checkout;
import air.workspace.store.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the uncommitted edits that a workspace got and has not kept. They are in its base, so to a merge their removal
 * looks like any other work, and no conflict stops it.
 *
 * @param committed the user's files as their commit had them when the workspace was made
 * @param latest their files as their commit has them now
 * @param changes all of the workspace's work
 */
record Losses(Checkout checkout, Folder committed, Folder latest, List<Change> changes) {

    /** Knows only the files that are named. */
    static Losses in(List<Path> edited, List<Change> changes, Checkout checkout, Git project, String commit)
            throws IOException {
        Folder committed = project.export(commit, edited, checkout.site().scratch("committed"));
        String head = project.head().orElse(commit);
        Folder latest = head.equals(commit)
                ? committed
                : project.export(head, edited, checkout.site().scratch("latest"));
        return new Losses(checkout, committed, latest, changes);
    }

    /** Those of the files that are not committed as the workspace got them. */
    List<Path> stillUncommitted(List<Path> edited) throws IOException {
        var names = new ArrayList<Path>();
        for (Change change : changes) {
            if (edited.contains(change.name()) && !change.before().sameAs(latest.read(change.name()))) {
                names.add(change.name());
            }
        }
        return names;
    }

    /** Those of the files in which a merge would lose an edit. */
    List<Path> among(List<Path> edited) throws IOException {
        List<Path> atRisk = stillUncommitted(edited);
        var names = new ArrayList<Path>();
        for (Change change : changes) {
            if (atRisk.contains(change.name()) && losesAnEdit(change)) {
                names.add(change.name());
            }
        }
        return names;
    }

    /** Other workspaces' merged work is uncommitted too. It may be written anew, but not put back to what it was. */
    private boolean losesAnEdit(Change change) throws IOException {
        Path name = change.name();
        Version original = committed.read(name);
        Version present = checkout.project().read(name);
        if (present.sameAs(original) || present.sameAs(latest.read(name)) || present.sameAs(change.after())) {
            return false;
        }
        var work = new Change(name, change.before(), change.after().exists() ? change.after() : heirOf(change));
        boolean texts = original.lines().isPresent()
                && work.before().lines().isPresent()
                && work.after().lines().isPresent();
        return (texts && revision(original, work).revertsAnEdit())
                || (loses(original, work) && loses(withMergedWork(name), work));
    }

    private boolean loses(Version original, Change work) throws IOException {
        Version edited = work.before();
        Version later = work.after();
        if (edited.sameAs(original) || edited.sameAs(later)) {
            return false;
        }
        if (edited.lines().isEmpty() || later.lines().isEmpty()) {
            boolean shownAsConflict = presented().read(work.name()).exists();
            return !shownAsConflict && (edited.exists() ? !edited.sameBytesAs(later) : Plan.resemble(original, later));
        }
        return (edited.kind() != original.kind()
                        && edited.kind() != latest.read(work.name()).kind()
                        && later.kind() == original.kind())
                || revision(original, work).losesAnEdit();
    }

    /** Where a manual merge has shown both sides, a person has decided. */
    private Revision revision(Version original, Change work) throws IOException {
        List<String> edited = work.before().lines().orElseThrow();
        return new Revision(
                original.lines().orElse(List.of()),
                edited,
                work.after().lines().orElseThrow(),
                presented().read(work.name()).lines().orElse(edited),
                latest.read(work.name()).lines().orElse(List.of()));
    }

    /** The file that a removed one was renamed to, if any. */
    private Version heirOf(Change removal) throws IOException {
        for (Change change : changes) {
            if (!change.before().exists()
                    && (removal.before().sameAs(change.after()) || Plan.resemble(removal.before(), change.after()))) {
                return change.after();
            }
        }
        return Version.ABSENT;
    }

    /** The committed file, with the merges that came before this workspace, as far as they fit. */
    private Version withMergedWork(Path name) throws IOException {
        var combiner = new Combiner(checkout.site().scratch("merged"), true);
        Version version = committed.read(name);
        for (Site other : Site.all(checkout.site().projectRoot())) {
            Journal merge = Journal.ofMerge(other);
            if (checkout.origin().mergedBefore().contains(other.id()) && merge.isApplied()) {
                var work = new Change(
                        name, merge.before().read(name), merge.after().read(name));
                if (!work.before().sameAs(work.after())) {
                    version = combiner.combine(work, version).orElse(version);
                }
            }
        }
        return version;
    }

    private Folder presented() {
        return checkout.site().presented();
    }
}
