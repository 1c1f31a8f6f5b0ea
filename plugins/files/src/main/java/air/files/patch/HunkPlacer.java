package air.files.patch;

import air.files.disk.Bytes;
import air.files.text.Conventions;
import air.files.text.NearMiss;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Applies hunks to one file. Every line must match; only the line numbers may be off. */
final class HunkPlacer {
    private final List<String> lines;
    private final BitSet taken = new BitSet();
    private final List<Placed> placed = new ArrayList<>();

    private record Placed(int start, Hunk hunk) {}

    private HunkPlacer(List<String> lines) {
        this.lines = lines;
    }

    /** The patched content, which lacks the hunks that went to {@code rejected} with their reasons. */
    static Bytes apply(Bytes content, List<Hunk> hunks, BiConsumer<Hunk, String> rejected) {
        Conventions conventions = conventionsFor(content, hunks);
        var placer = new HunkPlacer(new Bytes(conventions.body(content)).lines());
        for (Hunk given : hunks) {
            Hunk hunk = given.adaptedTo(conventions);
            placer.find(hunk)
                    .ifPresentOrElse(
                            start -> placer.place(start, hunk), () -> rejected.accept(given, placer.explain(hunk)));
        }
        return conventions.file(placer.result());
    }

    /** A patch that spells out a file's CRs or its byte order mark is taken at its word, so it can also remove them. */
    private static Conventions conventionsFor(Bytes content, List<Hunk> hunks) {
        Conventions ofFile = Conventions.of(content);
        List<String> old =
                hunks.stream().flatMap(hunk -> hunk.oldLines().stream()).toList();
        return new Conventions(
                ofFile.bom() && old.stream().noneMatch(line -> line.startsWith(Conventions.BOM)),
                ofFile.crlf() && old.stream().noneMatch(line -> line.endsWith("\r\n")));
    }

    private OptionalInt find(Hunk hunk) {
        int size = hunk.oldLines().size();
        if (size == 0) {
            boolean follows = hunk.oldStart() == 0
                    ? lines.isEmpty()
                    : hunk.oldStart() <= lines.size()
                            && lines.get(hunk.oldStart() - 1).endsWith("\n");
            return IntStream.of(hunk.oldStart())
                    .filter(start -> follows && fits(start, hunk))
                    .findFirst();
        }
        int stated = Math.max(0, hunk.oldStart() - 1);
        int last = lines.size() - size;
        if (fits(stated, hunk)) {
            return OptionalInt.of(stated);
        }
        List<Integer> nearestFirst = IntStream.rangeClosed(0, last)
                .filter(start -> fits(start, hunk))
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(start -> Math.abs(start - stated))
                        .thenComparing(Comparator.reverseOrder()))
                .toList();
        // With context on one side only, the nearest of several places would be a guess.
        boolean certain = hunk.endsInContext() || nearestFirst.size() == 1;
        return certain ? nearestFirst.stream().mapToInt(Integer::intValue).findFirst() : OptionalInt.empty();
    }

    private boolean fits(int start, Hunk hunk) {
        int end = start + hunk.oldLines().size();
        List<String> result = hunk.newLines();
        boolean endsFile = !result.isEmpty() && !result.get(result.size() - 1).endsWith("\n");
        return matches(start, hunk)
                && (!endsFile || end == lines.size())
                && taken.get(start, end).isEmpty()
                && !splitsHunk(start);
    }

    private boolean splitsHunk(int line) {
        return taken.get(line) && placed.stream().noneMatch(other -> other.start() == line);
    }

    private boolean matches(int start, Hunk hunk) {
        int end = start + hunk.oldLines().size();
        return start >= 0 && end <= lines.size() && lines.subList(start, end).equals(hunk.oldLines());
    }

    private void place(int start, Hunk hunk) {
        taken.set(start, start + hunk.oldLines().size());
        placed.add(new Placed(start, hunk));
    }

    private String explain(Hunk hunk) {
        if (hunk.oldLines().isEmpty()) {
            return "It has no context and cannot be inserted at that line; add the lines around it.";
        }
        int[] starts = IntStream.range(0, lines.size())
                .filter(start -> matches(start, hunk))
                .limit(2)
                .toArray();
        return switch (starts.length) {
            case 0 -> NearMiss.ofLines(lines, hunk.oldLines());
            case 1 ->
                "It matches at line " + (starts[0] + 1)
                        + ", but overlaps another hunk there, or ends the file too early.";
            default ->
                "It matches at lines " + (starts[0] + 1) + " and " + (starts[1] + 1)
                        + "; give the right line number, or more context.";
        };
    }

    private String result() {
        placed.sort(Comparator.comparingInt(Placed::start)
                .thenComparingInt(each -> each.hunk().oldLines().size()));
        var out = new StringBuilder();
        int at = 0;
        for (Placed each : placed) {
            lines.subList(at, each.start()).forEach(out::append);
            each.hunk().newLines().forEach(out::append);
            at = each.start() + each.hunk().oldLines().size();
        }
        lines.subList(at, lines.size()).forEach(out::append);
        return out.toString();
    }
}
