package air.cli.terminal;

import static java.util.stream.Collectors.joining;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of JSON, as aligned columns for a person. */
public final class Listing {
    private static final String GAP = "  ";

    private Listing() {}

    /** A column for each key, under a heading. A column that no row has a value for is left out. */
    public static List<Line> of(JsonNode rows, String whenEmpty, String... keys) {
        if (rows.isEmpty()) {
            return List.of(Line.of(whenEmpty));
        }
        List<String> shown = Stream.of(keys)
                .filter(key -> rows.valueStream().anyMatch(row -> row.has(key)))
                .toList();
        var table = new ArrayList<List<String>>();
        table.add(shown.stream()
                .map(key -> key.toUpperCase(Locale.ROOT).replace('_', ' '))
                .toList());
        rows.forEach(
                row -> table.add(shown.stream().map(key -> text(row.path(key))).toList()));
        List<String> aligned = align(table);
        return Stream.concat(
                        Stream.of(Line.of(Style.FAINT, aligned.get(0))),
                        aligned.stream().skip(1).map(Line::of))
                .toList();
    }

    /** A line for each of an object's keys that has a value. */
    public static List<Line> fields(JsonNode object) {
        List<List<String>> table = object.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !text(object.path(key)).isEmpty())
                .map(key -> List.of(key.replace('_', ' ') + ":", text(object.path(key))))
                .toList();
        return align(table).stream().map(Line::of).toList();
    }

    public static List<Line> pretty(JsonNode value) {
        return Json.pretty(value).lines().map(Line::of).toList();
    }

    /** A tool's input in full, with a text of several lines as those lines. */
    public static List<Line> input(JsonNode input) {
        if (!input.isObject()) {
            return pretty(input);
        }
        var lines = new ArrayList<Line>();
        input.forEachEntry((key, value) -> {
            String[] text = (value.isTextual() ? value.asText() : Json.write(value)).split("\n", -1);
            lines.add(Line.of(Style.FAINT, key + ": ").then(text[0]));
            Stream.of(text).skip(1).forEach(line -> lines.add(Line.of(" ".repeat(key.length() + 2) + line)));
        });
        return lines;
    }

    /** A unified diff, in the usual colours. */
    public static List<Line> diff(String text) {
        return text.lines()
                .map(line -> Line.of(
                        line.startsWith("+")
                                ? Style.GOOD
                                : line.startsWith("-") ? Style.BAD : line.startsWith("@@") ? Style.FAINT : Style.PLAIN,
                        line))
                .toList();
    }

    /** Such as "1 error" and "2 errors". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static String text(JsonNode value) {
        return value.isArray() ? String.join(", ", Json.texts(value)) : Line.escape(value.asText(""));
    }

    private static List<String> align(List<List<String>> table) {
        int[] widths = new int[table.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : table) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        return table.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> row.get(column)
                                + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(joining(GAP))
                        .stripTrailing())
                .toList();
    }
}
