package air.workspace.files;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a later text has made of the edits that led from an original to an edited one. */
public final class Revision {
    /** In a stretch with more pairs of lines than this, only equal lines count as the same. */
    private static final int MOST_PAIRS = 10_000;

    private final List<String> original;
    private final List<String> edited;
    private final List<String> later;
    private final List<Edit> revising;

    /** What would take back each of the edits that the later text has touched. */
    private final List<Edit> reversals;

    /**
     * Leaves out the edits that are decided or safe.
     *
     * @param settled a text whose differences from the edited one mark the places to pass over
     * @param saved a text in which the edits that it has are safe
     */
    public Revision(
            List<String> original, List<String> edited, List<String> later, List<String> settled, List<String> saved) {
        this.original = original;
        this.edited = edited;
        this.later = later;
        this.revising = Edit.between(edited, later);
        List<Edit> passedOver = Edit.between(edited, settled);
        List<Edit> unsaved = Edit.between(edited, saved);
        this.reversals = Edit.between(edited, original).stream()
                .filter(reversal -> revising.stream().anyMatch(reversal::touches)
                        && unsaved.stream().anyMatch(reversal::touches)
                        && passedOver.stream().noneMatch(reversal::touches))
                .toList();
    }

    /** Whether it has put back exactly what one of them replaced. */
    public boolean revertsAnEdit() {
        return !Collections.disjoint(new HashSet<>(reversals), revising);
    }

    /**
     * Whether it has brought back a line that one of them removed, has no new line of one, or is more like the text
     * without that edit than with it. A line that builds on a new one counts as that line.
     */
    public boolean losesAnEdit() {
        Set<String> old = new HashSet<>(original);
        Map<String, String> sources = sourcesOfHeirs(old);
        List<String> kept =
                later.stream().map(line -> sources.getOrDefault(line, line)).toList();
        Set<String> present = new HashSet<>(kept);
        int distance = sizeOf(Edit.between(edited, kept).stream());
        for (Edit reversal : reversals) {
            List<String> written = replacedBy(reversal).stream()
                    .filter(line -> !old.contains(line))
                    .toList();
            if (touching(reversal).stream().anyMatch(edit -> restoresALine(edit, reversal))
                    || (!written.isEmpty() && written.stream().noneMatch(present::contains))
                    || sizeOf(Edit.between(after(reversal), kept).stream()) < distance) {
                return true;
            }
        }
        return false;
    }

    /** Each later line that was made from a new line of an edit rather than from an old one, with that new line. */
    private Map<String, String> sourcesOfHeirs(Set<String> old) {
        var sources = new HashMap<String, String>();
        Set<String> known = new HashSet<>(edited);
        known.addAll(old);
        for (Edit reversal : reversals) {
            for (Edit edit : touching(reversal)) {
                if (!isComparable(edit, reversal)) {
                    continue;
                }
                List<String> replaced = replacedBy(edit);
                var unclaimed = new ArrayList<>(wordings(replaced.stream().filter(line -> !old.contains(line))));
                List<Wording> rivals = wordings(Stream.concat(
                        reversal.lines().stream(), replaced.stream().filter(old::contains)));
                for (Wording heir : wordings(edit.lines().stream().filter(line -> !known.contains(line)))) {
                    unclaimed.stream()
                            .filter(source -> heir.derivesFrom(source, rivals))
                            .findFirst()
                            .ifPresent(source -> {
                                sources.put(heir.line(), source.line());
                                unclaimed.remove(source);
                            });
                }
            }
        }
        return sources;
    }

    /** Where lines were only deleted, one that is back in another form counts too. */
    private boolean restoresALine(Edit edit, Edit reversal) {
        Set<String> removed = reversal.lines().stream().filter(Wording::hasWord).collect(toSet());
        if (edit.lines().stream().anyMatch(removed::contains)) {
            return true;
        }
        if (!reversal.inserts() || !isComparable(edit, reversal)) {
            return false;
        }
        List<Wording> sources = wordings(removed.stream());
        List<Wording> rivals = wordings(replacedBy(edit).stream());
        return wordings(edit.lines().stream()).stream()
                .anyMatch(line -> sources.stream().anyMatch(source -> line.derivesFrom(source, rivals)));
    }

    private static boolean isComparable(Edit edit, Edit reversal) {
        return (long) edit.lines().size()
                        * (edit.end() - edit.start() + reversal.lines().size())
                <= MOST_PAIRS;
    }

    private static List<Wording> wordings(Stream<String> lines) {
        return lines.map(Wording::of).toList();
    }

    private List<Edit> touching(Edit reversal) {
        return revising.stream().filter(reversal::touches).toList();
    }

    private List<String> replacedBy(Edit edit) {
        return edited.subList(edit.start(), edit.end());
    }

    private List<String> after(Edit reversal) {
        var lines = new ArrayList<>(edited.subList(0, reversal.start()));
        lines.addAll(reversal.lines());
        lines.addAll(edited.subList(reversal.end(), edited.size()));
        return lines;
    }

    private static int sizeOf(Stream<Edit> edits) {
        return edits.mapToInt(edit -> edit.end() - edit.start() + edit.lines().size())
                .sum();
    }
}
