package air.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.cli.terminal.Line;
import air.cli.terminal.Style;
import air.host.project.Project;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Quotes the line that a diagnostic is about, with a caret under its column. */
record SourceLines(Project project) {
    private static final long MAX_FILE_BYTES = 64 << 20;
    private static final int MAX_WIDTH = 160;
    private static final int TAB_STOP = 8;

    /** Nothing, if the file has gone or has no such line. A column of 0 is not known. */
    List<Line> quote(String file, int number, int column) {
        return read(file, number)
                .map(text -> show(expandTabs(text.replace("\uFEFF", "")).stripTrailing(), number, column))
                .orElse(List.of());
    }

    private static List<Line> show(String text, int number, int column) {
        int from = Math.max(0, Math.min(column, text.length()) - MAX_WIDTH * 3 / 4);
        Line source = Line.of(Style.FAINT, "%6d | ".formatted(number))
                .then(text.substring(from, Math.min(text.length(), from + MAX_WIDTH)));
        if (column < 1 || column > text.length() + 1) {
            return List.of(source);
        }
        return List.of(source, Line.of(Style.FAINT, "       | ").then(Style.GOOD, " ".repeat(column - 1 - from) + "^"));
    }

    private Optional<String> read(String name, int number) {
        try {
            Path file = project.root().resolve(name).toRealPath();
            if (number < 1
                    || !Files.isRegularFile(file)
                    || Project.isOwnData(file)
                    || Files.size(file) > MAX_FILE_BYTES) {
                return Optional.empty();
            }
            try (var reader = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
                return reader.lines().skip(number - 1L).findFirst();
            }
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Compilers count columns as they are displayed. */
    private static String expandTabs(String text) {
        var expanded = new StringBuilder();
        text.chars().forEach(next -> {
            if (next == '\t') {
                expanded.append(" ".repeat(TAB_STOP - expanded.length() % TAB_STOP));
            } else {
                expanded.append((char) next);
            }
        });
        return expanded.toString();
    }
}
