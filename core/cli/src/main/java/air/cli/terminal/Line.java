package air.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One line for a person. Its text can come from anywhere: whatever would steer a terminal is shown escaped. */
public final class Line {
    public static final Line BLANK = new Line(List.of());

    /** Controls but the tab, and the marks that reorder text. */
    private static final Pattern STEERING = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\t]]");

    private final List<Span> spans;

    private record Span(Style style, String text) {}

    private Line(List<Span> spans) {
        this.spans = spans;
    }

    public static Line of(String text) {
        return BLANK.then(text);
    }

    public static Line of(Style style, String text) {
        return BLANK.then(style, text);
    }

    public Line then(String text) {
        return then(Style.PLAIN, text);
    }

    public Line then(Style style, String text) {
        return new Line(
                Stream.concat(spans.stream(), Stream.of(new Span(style, text))).toList());
    }

    /** Escapes as JSON does, so that escaping a JSON text leaves it the same value. */
    static String escape(String text) {
        return STEERING.matcher(text).replaceAll(found -> {
            char control = found.group().charAt(0);
            return control == '\n' ? "\\\\n" : "\\\\u%04x".formatted((int) control);
        });
    }

    String render(boolean colour) {
        return spans.stream()
                .map(span -> (colour ? span.style() : Style.PLAIN).paint(escape(span.text())))
                .collect(joining());
    }
}
