package air.workspace.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a later text has made of the edits that led from an original to an edited one. */
public final class Revision {
    private final List<String> original;
    private final List<String> edited;
    private final List<String> later;
    private final List<Edit> revising;

    /** What would take back each of the edits that the later text has touched. */
    private final List<Edit> reversals;

    /** @param settled a text whose differences from the edited one mark the places to pass over */
    public Revision(List<String> original, List<String> edited, List<String> later, List<String> settled) {
        this.original = original;
        this.edited = edited;
        this.later = later;
        this.revising = Edit.between(edited, later);
        List<Edit> passedOver = Edit.between(edited, settled);
        this.reversals = Edit.between(edited, original).stream()
                .filter(reversal -> revising.stream().anyMatch(reversal::touches)
                        && passedOver.stream().noneMatch(reversal::touches))
                .toList();
    }

    /** Whether it has put back exactly what one of them replaced. */
    public boolean revertsAnEdit() {
        return !Collections.disjoint(new HashSet<>(reversals), revising);
    }

    /** Whether it has no new line of one of them, or is more like the text without that edit than with it. */
    public boolean losesAnEdit() {
        Set<String> old = new HashSet<>(original);
        Set<String> present = new HashSet<>(later);
        for (Edit reversal : reversals) {
            List<String> written = edited.subList(reversal.start(), reversal.end()).stream()
                    .filter(line -> !old.contains(line))
                    .toList();
            if ((!written.isEmpty() && written.stream().noneMatch(present::contains))
                    || sizeOf(Edit.between(after(reversal), later).stream()) < sizeOf(revising.stream())) {
                return true;
            }
        }
        return false;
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
