package air.cpp.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Streams a log of any size as lines of plain text. */
public final class LogLines {
    public static final int LONGEST_LINE = 16_384;

    /** A compiler's JSON is one line for a whole translation unit. */
    private static final int MOST_BYTES = 4 << 20;

    private static final char ESCAPE = 0x1b;
    private static final char BYTE_ORDER_MARK = 0xfeff;

    /** Colours and hyperlinks, which a project's own flags can force, and a terminal's other controls. */
    private static final Pattern DECORATION =
            Pattern.compile("\\e(?:\\[[0-9;?]*+[A-Za-z]|][^\\a\\e]*+(?:\\a|\\e\\\\)|\\(B)|[\\r\\x{feff}]");

    private final LogParser parser;
    private final byte lineEnd;
    private byte[] line = new byte[LONGEST_LINE];
    private int length;
    private boolean afterReturn;

    private LogLines(LogParser parser, char furtherLineEnd) {
        this.parser = parser;
        this.lineEnd = (byte) furtherLineEnd;
    }

    /** Gives the whole log to a parser. Endless lines are cut, which {@code BufferedReader} cannot do. */
    public static void parse(Path log, LogParser parser) throws IOException {
        new LogLines(parser, '\n').read(log);
    }

    /** The same for what a terminal was sent, where a carriage return begins a line that overwrites the last. */
    public static void parseScreen(Path log, LogParser parser) throws IOException {
        new LogLines(parser, '\r').read(log);
    }

    /** A line without what is meant for a terminal. */
    public static String plain(CharSequence line) {
        String text = line.toString();
        boolean decorated = text.indexOf(ESCAPE) >= 0 || text.indexOf('\r') >= 0 || text.indexOf(BYTE_ORDER_MARK) >= 0;
        return decorated ? DECORATION.matcher(text).replaceAll("") : text;
    }

    /** The start of a text, marked if there is more. */
    public static String abbreviate(String text, int length) {
        return text.length() <= length || text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length)) + "...";
    }

    private void read(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            var chunk = new byte[1 << 16];
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                split(chunk, count);
            }
        }
        if (length > 0) {
            deliver();
        }
        parser.finish();
    }

    private void split(byte[] chunk, int count) {
        int start = 0;
        for (int end = endOfLine(chunk, 0, count); end < count; end = endOfLine(chunk, start, count)) {
            append(chunk, start, end);
            boolean isReturn = chunk[end] == '\r';
            if (length > 0 || !afterReturn) {
                deliver();
            }
            afterReturn = isReturn;
            start = end + 1;
        }
        append(chunk, start, count);
    }

    private int endOfLine(byte[] chunk, int start, int count) {
        int end = start;
        while (end < count && chunk[end] != '\n' && chunk[end] != lineEnd) {
            end++;
        }
        return end;
    }

    private void append(byte[] chunk, int from, int to) {
        int count = Math.min(to - from, MOST_BYTES - length);
        if (length + count > line.length) {
            line = Arrays.copyOf(line, Math.min(2 * (length + count), MOST_BYTES));
        }
        System.arraycopy(chunk, from, line, length, count);
        length += count;
    }

    private void deliver() {
        // A log that was copied from a web page has no-break spaces.
        String text = plain(new String(line, 0, length, UTF_8)).replace('\u00a0', ' ');
        length = 0;
        if (text.length() > LONGEST_LINE) {
            parser.acceptLong(text);
        } else {
            parser.accept(text);
        }
    }
}
