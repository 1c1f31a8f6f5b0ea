package air.workspace.files;

import java.util.ArrayList;
import java.util.List;

/** The lines of a text from {@code start} up to {@code end} become {@code lines}. */
record Edit(int start, int end, List<String> lines) {

    /** In order, with at least one kept line between any two. */
    static List<Edit> between(List<String> before, List<String> after) {
        var kept = new ArrayList<>(KeptLine.between(before, after));
        kept.add(new KeptLine(before.size(), after.size()));
        var edits = new ArrayList<Edit>();
        var previous = new KeptLine(-1, -1);
        for (KeptLine line : kept) {
            List<String> added = after.subList(previous.after() + 1, line.after());
            if (!added.isEmpty() || previous.before() + 1 < line.before()) {
                edits.add(new Edit(previous.before() + 1, line.before(), added));
            }
            previous = line;
        }
        return edits;
    }

    boolean touches(Edit other) {
        return start <= other.end && other.start <= end;
    }

    boolean inserts() {
        return start == end;
    }
}
