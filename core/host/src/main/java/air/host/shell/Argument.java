package air.host.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A word after expansion.
 *
 * @param text its value, or if that is not known, its likeliest value or its source
 * @param pattern the file pattern that it matched, or else its text
 * @param among the files that it is one of, if {@code find} supplies it
 */
record Argument(
        String text,
        boolean known,
        String pattern,
        @Nullable Found among) {
    static final Argument UNKNOWN = new Argument("...", false);

    record Found(List<Argument> roots, NameFilter names) {}

    Argument(String text, boolean known) {
        this(text, known, text, null);
    }

    static Argument of(String text) {
        return new Argument(text, true);
    }

    static Argument oneOf(@Nullable Found files) {
        return new Argument("...", false, "...", files);
    }

    boolean isOption() {
        return text.startsWith("-") && text.length() > 1;
    }

    Argument from(int index) {
        return new Argument(text.substring(index), known);
    }
}
