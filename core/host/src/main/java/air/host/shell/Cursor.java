package air.host.shell;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in a script's text. */
final class Cursor {
    private static final int MOST_NESTING = 64;

    private final String text;
    private int position;
    private int nesting;

    /** Text that is no script, or that uses syntax which Air does not follow. */
    static final class SyntaxError extends RuntimeException {
        SyntaxError(String message) {
            super(message, null, false, false);
        }
    }

    Cursor(String text) {
        this.text = text;
    }

    /** For a text within this one, which counts towards the same limit of nesting. */
    Cursor over(String inner) {
        var cursor = new Cursor(inner);
        cursor.nesting = nesting;
        return cursor;
    }

    int position() {
        return position;
    }

    String since(int start) {
        return text.substring(start, position);
    }

    boolean atEnd() {
        return position == text.length();
    }

    boolean at(String token) {
        return text.startsWith(token, position);
    }

    boolean at(Pattern pattern) {
        return matcher(pattern).lookingAt();
    }

    boolean atAnyOf(String characters) {
        return !atEnd() && characters.indexOf(text.charAt(position)) >= 0;
    }

    boolean skip(String token) {
        boolean found = at(token);
        position += found ? token.length() : 0;
        return found;
    }

    boolean skip(Pattern pattern) {
        return take(pattern).isPresent();
    }

    Optional<MatchResult> take(Pattern pattern) {
        Matcher matcher = matcher(pattern);
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        position = matcher.end();
        return Optional.of(matcher);
    }

    char next() {
        if (atEnd()) {
            throw unexpected();
        }
        return text.charAt(position++);
    }

    void expect(String token) {
        if (!skip(token)) {
            throw unexpected();
        }
    }

    <T> T nested(Supplier<T> parser) {
        if (++nesting > MOST_NESTING) {
            throw new SyntaxError("it is nested more than " + MOST_NESTING + " deep");
        }
        T parsed = parser.get();
        nesting--;
        return parsed;
    }

    SyntaxError unexpected() {
        return new SyntaxError(
                atEnd()
                        ? "it ends too early"
                        : "it has unexpected text at "
                                + text.substring(position, Math.min(text.length(), position + 20)));
    }

    private Matcher matcher(Pattern pattern) {
        return pattern.matcher(text).region(position, text.length());
    }
}
