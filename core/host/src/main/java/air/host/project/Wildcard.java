package air.host.project;

import com.google.re2j.Pattern;

/** A pattern for text, in which a star stands for any text and a question mark for one character. */
public final class Wildcard {
    private final Pattern pattern;

    public Wildcard(String text) {
        // RE2 takes linear time, however many stars a rule has and however long the command is.
        pattern = Pattern.compile(Pattern.quote(text).replace("\\*", ".*").replace("\\?", "."), Pattern.DOTALL);
    }

    public boolean matches(String text) {
        return pattern.matches(text);
    }
}
