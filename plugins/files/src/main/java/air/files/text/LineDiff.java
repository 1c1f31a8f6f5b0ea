package air.files.text;

import static java.util.stream.Collectors.toSet;

import air.files.disk.Bytes;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.algorithm.myers.MyersDiff;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The hunks of a unified diff between two texts. */
public final class LineDiff {
    private static final int CONTEXT = 3;
    /** The search takes the square of this. Past it, the changed region is shown as replaced whole. */
    private static final int MOST_EDITS = 2000;

    private final List<String> before;
    private final List<String> after;
    private final BitSet removed = new BitSet();
    private final BitSet added = new BitSet();

    /** The lines from {@code oldFrom} to {@code oldTo} became those from {@code newFrom} to {@code newTo}. */
    private record Block(int oldFrom, int oldTo, int newFrom, int newTo) {}

    private LineDiff(List<String> before, List<String> after) {
        this.before = before;
        this.after = after;
    }

    public static Bytes between(Bytes before, Bytes after) {
        var diff = new LineDiff(before.lines(), after.lines());
        diff.compare();
        return diff.format();
    }

    private void compare() {
        int start = 0;
        int oldEnd = before.size();
        int newEnd = after.size();
        while (start < oldEnd && start < newEnd && before.get(start).equals(after.get(start))) {
            start++;
        }
        while (start < oldEnd && start < newEnd && before.get(oldEnd - 1).equals(after.get(newEnd - 1))) {
            oldEnd--;
            newEnd--;
        }
        removed.set(start, oldEnd);
        added.set(start, newEnd);
        // Lines that the other side lacks cannot match. Without them, even a rewrite needs few edits.
        keepCommonLines(shared(before, removed, after, added), shared(after, added, before, removed));
    }

    private static int[] shared(List<String> lines, BitSet region, List<String> others, BitSet otherRegion) {
        Set<String> present = otherRegion.stream().mapToObj(others::get).collect(toSet());
        return region.stream()
                .filter(index -> present.contains(lines.get(index)))
                .toArray();
    }

    private void keepCommonLines(int[] oldLines, int[] newLines) {
        try {
            var changes = new MyersDiff<String>()
                    .computeDiff(
                            IntStream.of(oldLines).mapToObj(before::get).toList(),
                            IntStream.of(newLines).mapToObj(after::get).toList(),
                            new Budget());
            IntStream.of(oldLines).forEach(removed::clear);
            IntStream.of(newLines).forEach(added::clear);
            for (var change : changes) {
                Arrays.stream(oldLines, change.startOriginal, change.endOriginal)
                        .forEach(removed::set);
                Arrays.stream(newLines, change.startRevised, change.endRevised).forEach(added::set);
            }
        } catch (Budget.Spent e) {
            // The whole region stays marked as changed.
        }
    }

    private Bytes format() {
        var out = new StringBuilder();
        List<Block> blocks = blocks();
        int first = 0;
        for (int i = 0; i < blocks.size(); i++) {
            if (i + 1 == blocks.size()
                    || blocks.get(i + 1).oldFrom() - blocks.get(i).oldTo() > 2 * CONTEXT) {
                appendHunk(out, blocks.subList(first, i + 1));
                first = i + 1;
            }
        }
        return new Bytes(out.toString());
    }

    private List<Block> blocks() {
        var blocks = new ArrayList<Block>();
        int oldAt = 0;
        int newAt = 0;
        while (oldAt < before.size() || newAt < after.size()) {
            int oldTo = removed.nextClearBit(oldAt);
            int newTo = added.nextClearBit(newAt);
            if (oldTo > oldAt || newTo > newAt) {
                blocks.add(new Block(oldAt, oldTo, newAt, newTo));
            }
            oldAt = oldTo + 1;
            newAt = newTo + 1;
        }
        return blocks;
    }

    private void appendHunk(StringBuilder out, List<Block> blocks) {
        Block first = blocks.get(0);
        Block last = blocks.get(blocks.size() - 1);
        int leading = Math.min(CONTEXT, first.oldFrom());
        int trailing = Math.min(CONTEXT, before.size() - last.oldTo());
        out.append("@@ -" + range(first.oldFrom() - leading, last.oldTo() + trailing));
        out.append(" +" + range(first.newFrom() - leading, last.newTo() + trailing) + " @@\n");
        int at = first.oldFrom() - leading;
        for (Block block : blocks) {
            appendLines(out, ' ', before.subList(at, block.oldFrom()));
            appendLines(out, '-', before.subList(block.oldFrom(), block.oldTo()));
            appendLines(out, '+', after.subList(block.newFrom(), block.newTo()));
            at = block.oldTo();
        }
        appendLines(out, ' ', before.subList(at, at + trailing));
    }

    private static String range(int from, int to) {
        return to - from == 1 ? Integer.toString(to) : (to == from ? from : from + 1) + "," + (to - from);
    }

    private static void appendLines(StringBuilder out, char sign, List<String> lines) {
        for (String line : lines) {
            out.append(sign).append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
        }
    }

    private static final class Budget implements DiffAlgorithmListener {
        static final class Spent extends RuntimeException {}

        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int edits, int most) {
            if (edits > MOST_EDITS) {
                throw new Spent();
            }
        }

        @Override
        public void diffEnd() {}
    }
}
