package air.host.json;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A broken rule.
 *
 * @param path where, as a JSON path such as {@code $.payload.items[0]}
 * @param rule the schema keyword
 * @param pointer where, as a JSON pointer into the value that a schema checked
 * @param key the key that is missing or not allowed there
 */
public record Violation(
        String path,
        String rule,
        String message,
        String pointer,
        @Nullable String key) {

    private static final int MOST_SHOWN = 10;

    public Violation(String path, String rule, String message) {
        this(path, rule, message, "", null);
    }

    public static String describe(List<Violation> violations) {
        String shown =
                violations.stream().limit(MOST_SHOWN).map(Violation::toString).collect(Collectors.joining("; "));
        int rest = violations.size() - MOST_SHOWN;
        return rest > 0 ? shown + "; and " + rest + " more" : shown;
    }

    /** Shortens text that came from outside, so that an error about a huge value stays small. */
    public static String abbreviate(String text) {
        return text.length() <= 200 ? text : text.substring(0, 120) + " ... " + text.substring(text.length() - 60);
    }

    @Override
    public String toString() {
        return path + ": " + message + " (" + rule + ")";
    }
}
