package air.files.search;

import air.files.disk.Failure;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * A regular expression for lines. RE2 takes linear time for any pattern, but is slow for each character, so text that
 * lacks a word which every match must hold never reaches it.
 */
final class LinePattern {
    /** One element of a pattern: an escape, a class, a repetition or a character. */
    private static final Pattern ELEMENT =
            Pattern.compile("(?s)\\\\.|\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]\\\\])*\\]|\\{[0-9,]*\\}|.");
    /** Elements again, with quoted text as one, and in groups a line break and what makes it optional. */
    private static final Pattern LINE_BREAK = Pattern.compile("\\\\Q[^\\n]*?(?:\\\\E|$)"
            + "|(\\\\?\\n|\\\\(?:n|012|x0[aA]|x\\{0*[aA]\\})|\\[(?:\\\\r)?\\\\n(?:\\\\r)?\\])([?*])?|"
            + ELEMENT.pattern());
    /** Flags, and escapes that are longer than one letter. */
    private static final Pattern BEYOND_ANALYSIS = Pattern.compile("\\(\\?[^:]|\\\\[QxpP0-9]");

    private final Pattern regex;
    private final boolean ignoreCase;
    /** A match holds at least one of these. */
    private final List<String> words;

    LinePattern(String pattern, boolean literal, boolean ignoreCase) {
        String source = literal ? Pattern.quote(pattern) : pattern;
        try {
            this.regex = Pattern.compile(source, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new Failure(
                    e.getMessage()
                            + ". The syntax is RE2's, without look-around or back-references;"
                            + " set literal to search for plain text",
                    e);
        }
        if (holdsLineBreak(source)) {
            throw new Failure("the pattern holds a line break, but is matched within one line at a time;"
                    + " search for one of the lines, and set context to see the others");
        }
        this.ignoreCase = ignoreCase;
        this.words = BEYOND_ANALYSIS.matcher(source).find()
                ? List.of("")
                : requiredWords(source).stream().map(this::folded).toList();
    }

    /** False only if no part of the text matches. */
    boolean mayMatch(String text) {
        return words.stream().anyMatch(folded(text)::contains);
    }

    /** Where the first match in a line starts. */
    OptionalInt find(String line) {
        if (!mayMatch(line)) {
            return OptionalInt.empty();
        }
        var matcher = regex.matcher(line);
        return matcher.find() ? OptionalInt.of(matcher.start()) : OptionalInt.empty();
    }

    /** The long s is the one letter that folds to ASCII and that lowering leaves alone. */
    private String folded(String text) {
        return ignoreCase ? text.toLowerCase(Locale.ROOT).replace('\u017f', 's') : text;
    }

    private static boolean holdsLineBreak(String source) {
        for (var elements = LINE_BREAK.matcher(source); elements.find(); ) {
            if (elements.group(1) != null && elements.group(2) == null) {
                return true;
            }
        }
        return false;
    }

    /** For each alternative, its longest run of plain ASCII characters outside groups. */
    private static List<String> requiredWords(String source) {
        var words = new ArrayList<String>();
        var runs = new StringBuilder();
        int depth = 0;
        for (var elements = ELEMENT.matcher(source); elements.find(); ) {
            String element = elements.group();
            if (element.equals("|") && depth == 0) {
                words.add(longestLine(runs));
                runs.setLength(0);
            } else if (depth == 0 && isPlain(element)) {
                runs.append(element.charAt(element.length() - 1));
            } else {
                if ("*?{".indexOf(element.charAt(0)) >= 0 && !runs.isEmpty()) {
                    runs.setLength(runs.length() - 1);
                }
                runs.append('\n');
                depth += element.equals("(") ? 1 : 0;
                depth -= element.equals(")") ? 1 : 0;
            }
        }
        words.add(longestLine(runs));
        return words;
    }

    private static boolean isPlain(String element) {
        char last = element.charAt(element.length() - 1);
        if (last < ' ' || last > '~') {
            return false;
        }
        return element.length() == 1
                ? "^$.|?*+()[]{}".indexOf(last) < 0
                : element.startsWith("\\") && !Character.isLetterOrDigit(last);
    }

    private static String longestLine(StringBuilder runs) {
        return runs.toString()
                .lines()
                .max(Comparator.comparingInt(String::length))
                .orElse("");
    }
}
