package air.workspace.merge;

import static java.util.stream.Collectors.toSet;

import air.workspace.files.Change;
import air.workspace.files.Folder;
import air.workspace.files.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out in a journal what some changes would make of the project. It writes nothing there. */
final class Plan {
    private final Journal journal;
    private final Combiner combiner;
    private final List<Change> offered = new ArrayList<>();
    private final List<Clash> clashes = new ArrayList<>();
    private boolean combines;

    /**
     * A change that does not fit.
     *
     * @param obstacle the project's file that is in its way: mostly the same one, or else one in place of a folder or under it
     */
    record Clash(Change change, Path obstacle) {}

    private Plan(Journal journal, Combiner combiner) {
        this.journal = journal;
        this.combiner = combiner;
    }

    /** It goes by copies of both sides, so an edit that is made meanwhile is noticed when the journal is applied. */
    static Plan of(List<Change> changes, Folder project, Journal journal, Combiner combiner) throws IOException {
        var plan = new Plan(journal, combiner);
        journal.folder().delete();
        for (Change change : changes) {
            journal.before().write(change.name(), project.read(change.name()));
            journal.offered().write(change.name(), change.after());
            plan.offered.add(
                    new Change(change.name(), change.before(), journal.offered().read(change.name())));
        }
        Set<Path> leaving = changes.stream()
                .filter(change -> !change.after().exists())
                .map(Change::name)
                .collect(toSet());
        for (Change change : plan.offered) {
            Optional<Path> obstacle =
                    change.after().exists() ? project.obstacleTo(change.name(), leaving) : Optional.empty();
            if (obstacle.isPresent() || !plan.fits(change)) {
                plan.clashes.add(new Clash(change, obstacle.orElse(change.name())));
            }
        }
        for (Clash clash : List.copyOf(plan.clashes)) {
            if (combiner.byLines() && plan.followsRename(clash.change())) {
                plan.clashes.remove(clash);
            }
        }
        return plan;
    }

    List<Clash> clashes() {
        return clashes;
    }

    /** Whether some file has edits of both sides. */
    boolean combines() {
        return combines;
    }

    private boolean fits(Change change) throws IOException {
        return enter(change, journal.before().read(change.name()));
    }

    private boolean enter(Change change, Version ours) throws IOException {
        Optional<Version> result = combiner.combine(change, ours);
        if (result.isPresent()) {
            journal.after().write(change.name(), result.get());
            combines |= !result.get().equals(change.after());
        }
        return result.isPresent();
    }

    /** Carries the project's edits of a removed file over to the one new file that has most of its lines. */
    private boolean followsRename(Change removal) throws IOException {
        if (removal.after().exists()) {
            return false;
        }
        var heirs = new ArrayList<Change>();
        for (Change change : offered) {
            boolean untouched = !journal.before().read(change.name()).exists()
                    && journal.after().read(change.name()).sameAs(change.after());
            if (!change.before().exists() && untouched && resemble(removal.before(), change.after())) {
                heirs.add(new Change(change.name(), removal.before(), change.after()));
            }
        }
        return heirs.size() == 1 && enter(heirs.get(0), journal.before().read(removal.name()));
    }

    static boolean resemble(Version old, Version young) throws IOException {
        Set<String> shared = new HashSet<>(old.lines().orElse(List.of()));
        Set<String> others = new HashSet<>(young.lines().orElse(List.of()));
        int most = Math.max(shared.size(), others.size());
        shared.retainAll(others);
        return old.sameBytesAs(young) || 2 * shared.size() > most;
    }
}
