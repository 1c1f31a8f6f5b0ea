package air.host.shell;

/**
 * A word after expansion.
 *
 * @param text its value, or if that is not known, its likeliest value or its source
 * @param pattern the file pattern that it matched, or else its text
 */
record Argument(String text, boolean known, String pattern) {

    static final Argument UNKNOWN = new Argument("...", false);

    Argument(String text, boolean known) {
        this(text, known, text);
    }

    static Argument of(String text) {
        return new Argument(text, true);
    }

    boolean isOption() {
        return text.startsWith("-") && text.length() > 1;
    }

    Argument from(int index) {
        return new Argument(text.substring(index), known);
    }
}
