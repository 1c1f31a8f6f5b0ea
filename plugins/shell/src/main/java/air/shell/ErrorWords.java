package air.shell;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words by which compilers, linkers, test runners and runtimes report a failure. */
@SuppressWarnings("ImmutableEnumChecker") // The set is filled once.
enum ErrorWords {
    /** They are seldom anything else. */
    CLEAR(
            "error(?::|\\[\\w+]:| [A-Z]+\\d+| at |\\W{1,2}\\[0?m:)",
            "fatal:",
            "FAILED\\b",
            "FAIL:",
            "Failure$",
            "Failed(?<=\\*\\*\\*Failed)",
            "Error(?::| at | in | \\d+)",
            "ERROR\\b",
            "FATAL\\b",
            "Exception(?::| in thread)",
            "Sanitizer:",
            "undefined (?:reference|symbol)",
            "Undefined symbol",
            "multiple definition",
            "Segmentation fault",
            "Assertion .{1,300} failed",
            "terminate called",
            "panicked at",
            "Traceback \\("),

    /** They also stand in lines that are harmless, so they only get the room that is left. */
    VAGUE(
            "error(?<![\\w/.=-]error)(?![\\w/]|\\.\\w)",
            "Error(?<![/.=-]Error)(?![\\w/]|\\.\\w)",
            "fail(?<![\\w/.-]fail)(?:ed|ure)\\b",
            "Fail(?:ed|ure)\\b",
            "warning:",
            "Warning(?::| at )",
            "WARNING\\b",
            "Aborted\\b",
            "not found",
            "No such file",
            "Permission denied");

    /** How many letters at the start of each expression are literal. */
    static final int OPENING = 4;

    private static final int KEYS = 1 << (5 * OPENING);

    private final BitSet openings = new BitSet(KEYS);
    private final Pattern pattern;

    ErrorWords(String... expressions) {
        pattern = Pattern.compile(String.join("|", expressions), Pattern.MULTILINE);
        for (String expression : expressions) {
            openings.set(expression.chars().limit(OPENING).reduce(0, ErrorWords::roll));
        }
    }

    /** A key for the last few characters. Looking it up is far cheaper than trying the expressions at each place. */
    static int roll(int key, int next) {
        return ((key << 5) | (next & 31)) & (KEYS - 1);
    }

    boolean mayOpenWith(int key) {
        return openings.get(key);
    }

    /** It looks around the region that it is given. */
    Matcher matcher(String text) {
        return pattern.matcher(text).useTransparentBounds(true);
    }
}
