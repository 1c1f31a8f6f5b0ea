package air.files.text;

import static java.util.stream.Collectors.toSet;

import air.files.disk.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Explains why some lines are not in a file, by the place that comes nearest. It only ever informs a retry. */
public final class NearMiss {
    private static final int MOST_COMPARED_LINES = 60;
    private static final int MOST_SHOWN_CHARACTERS = 300;
    private static final double LEAST_LIKENESS = 0.5;

    private final List<String> file;
    private final List<String> wanted;
    private final String subject;
    private final boolean wholeLines;

    private NearMiss(List<String> file, List<String> wanted, String subject, boolean wholeLines) {
        this.file = file;
        this.wanted = wanted;
        this.subject = subject;
        this.wholeLines = wholeLines;
    }

    /** For an edit's text, which may begin and end inside a line. Both are {@link Bytes#raw() raw}. */
    public static String ofText(String file, String wanted) {
        return new NearMiss(new Bytes(file).lines(), new Bytes(wanted).lines(), "old_string", false).describe();
    }

    /** For a hunk's raw lines. */
    public static String ofLines(List<String> file, List<String> wanted) {
        return new NearMiss(file, wanted, "the hunk", true).describe();
    }

    private String describe() {
        return startByEqualLines()
                .or(this::startByLikeness)
                .map(this::firstDifference)
                .orElse("No line of the file resembles it; read the file again.");
    }

    /** The start at which most lines agree, whitespace aside. */
    private Optional<Integer> startByEqualLines() {
        var positions = new HashMap<String, List<Integer>>();
        for (int i = 0; i < Math.min(wanted.size(), MOST_COMPARED_LINES); i++) {
            positions
                    .computeIfAbsent(squeezed(wanted.get(i)), line -> new ArrayList<>())
                    .add(i);
        }
        var votes = new TreeMap<Integer, Integer>();
        for (int i = 0; i < file.size(); i++) {
            String line = squeezed(file.get(i));
            // A lone brace says nothing about the place.
            if (line.length() > 2) {
                for (int position : positions.getOrDefault(line, List.of())) {
                    votes.merge(i - position, line.length(), Integer::sum);
                }
            }
        }
        return votes.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }

    /** The start at which the longest wanted line shares most pairs of characters with the file's. */
    private Optional<Integer> startByLikeness() {
        String longest = wanted.stream()
                .max(Comparator.comparingInt(line -> line.strip().length()))
                .orElse("");
        Set<Integer> pairs = pairsOf(longest);
        Optional<Integer> best = Optional.empty();
        double bestLikeness = LEAST_LIKENESS;
        for (int i = 0; i < file.size(); i++) {
            Set<Integer> others = pairsOf(file.get(i));
            long shared = others.stream().filter(pairs::contains).count();
            // The wanted line may be a part of the file's, so the rest of that counts for little.
            double likeness = shared / (pairs.size() + 0.1 * (others.size() - shared));
            if (likeness > bestLikeness) {
                bestLikeness = likeness;
                best = Optional.of(i - wanted.indexOf(longest));
            }
        }
        return best;
    }

    private String firstDifference(int start) {
        for (int i = 0; i < wanted.size(); i++) {
            if (start + i < 0 || start + i >= file.size()) {
                return "At the nearest place, the file has no line for %s.".formatted(quoted(wanted.get(i)));
            }
            String found = file.get(start + i);
            if (!agrees(found, i)) {
                return "The nearest place differs at line %d: the file has %s where %s has %s.%s"
                        .formatted(
                                start + i + 1,
                                quoted(found),
                                subject,
                                quoted(wanted.get(i)),
                                advice(found, wanted.get(i)));
            }
        }
        throw new IllegalArgumentException("the lines are in the file, at line " + (start + 1));
    }

    private boolean agrees(String found, int index) {
        String line = wanted.get(index);
        if (wholeLines) {
            return found.equals(line);
        }
        boolean openStart = index == 0;
        if (line.endsWith("\n")) {
            return openStart ? found.endsWith(line) : found.equals(line);
        }
        return openStart ? found.contains(line) : found.startsWith(line);
    }

    private static String advice(String found, String line) {
        if (!indentOf(found).equals(indentOf(line))) {
            return " The file indents it with %s, not %s.".formatted(inWords(indentOf(found)), inWords(indentOf(line)));
        }
        if (line.endsWith("\n") && !found.endsWith("\n")) {
            return " The file has no newline at its end.";
        }
        return line.endsWith("\n") && found.endsWith("\r\n") != line.endsWith("\r\n") ? " Their line ends differ." : "";
    }

    private static String indentOf(String line) {
        return line.substring(
                0, (int) line.chars().takeWhile(c -> c == ' ' || c == '\t').count());
    }

    private static String inWords(String indent) {
        long tabs = indent.chars().filter(c -> c == '\t').count();
        var words = new StringJoiner(" and ").setEmptyValue("nothing");
        if (tabs > 0) {
            words.add(tabs + (tabs == 1 ? " tab" : " tabs"));
        }
        long spaces = indent.length() - tabs;
        if (spaces > 0) {
            words.add(spaces + (spaces == 1 ? " space" : " spaces"));
        }
        return words.toString();
    }

    private static String quoted(String raw) {
        String escaped = new Bytes(shortened(raw))
                .text()
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\t", "\\t")
                .replace("\r", "\\r")
                .replace("\n", "\\n");
        return '"' + escaped + (raw.length() > MOST_SHOWN_CHARACTERS ? "\"..." : "\"");
    }

    private static Set<Integer> pairsOf(String line) {
        String text = squeezed(shortened(line));
        return IntStream.range(1, text.length())
                .mapToObj(i -> (text.charAt(i - 1) << 8) | text.charAt(i))
                .collect(toSet());
    }

    private static String shortened(String line) {
        return line.substring(0, Math.min(line.length(), MOST_SHOWN_CHARACTERS));
    }

    private static String squeezed(String line) {
        var text = new StringBuilder(line.length());
        line.chars().filter(c -> c > ' ').forEach(c -> text.append((char) c));
        return text.toString();
    }
}
