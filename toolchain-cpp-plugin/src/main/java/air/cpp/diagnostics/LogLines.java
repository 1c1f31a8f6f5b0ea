package air.cpp.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Streams a log of any size as lines of plain text. */
public final class LogLines {
    private static final int LONGEST_LINE = 16_384;

    /** Colours and hyperlinks, which a project's own flags can force, and carriage returns. */
    private static final Pattern DECORATION =
            Pattern.compile("\\e\\[[0-9;]*[A-Za-z]|\\e]8;[^\\a\\e]*(?:\\a|\\e\\\\)|\\r");

    private LogLines() {}

    /** Gives the whole log to a parser. Longer lines are cut, which {@code BufferedReader} cannot do. */
    public static void parse(Path log, LogParser parser) throws IOException {
        try (Reader reader = new InputStreamReader(Files.newInputStream(log), UTF_8)) {
            var line = new StringBuilder();
            var buffer = new char[8192];
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        parser.accept(plain(line));
                        line.setLength(0);
                    } else if (line.length() < LONGEST_LINE) {
                        line.append(buffer[i]);
                    }
                }
            }
            if (!line.isEmpty()) {
                parser.accept(plain(line));
            }
        }
        parser.finish();
    }

    /** A line without what is meant for a terminal. */
    public static String plain(CharSequence line) {
        return DECORATION.matcher(line).replaceAll("");
    }

    /** The start of a text, marked if there is more. */
    public static String abbreviate(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length)) + "...";
    }
}
