package air.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.tools.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;

/** Finds the first lines of a log that look like errors, in one pass and in fixed memory. */
final class ErrorLines {

    private static final int CHUNK = 1 << 18;

    /** How far a line is quoted on each side of the telling word. */
    private static final int REACH = 400;

    /** Indented lines after an error, as the compiler's quote of the source and its caret. */
    private static final int CONTEXT_LINES = 2;

    private final int budget;
    private final Selection clear = new Selection(ErrorWords.CLEAR);
    private final Selection vague = new Selection(ErrorWords.VAGUE);
    private long lineNumber = 1;
    private boolean lineIsOpen;

    private record Quote(long lineNumber, String text) {}

    ErrorLines(int budget) {
        this.budget = budget;
    }

    void search(Path log, Cancellation cancellation) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            var bytes = new byte[CHUNK];
            int kept = 0;
            int from = 0;
            for (boolean more = true; more; ) {
                cancellation.throwIfCancelled();
                int length = kept + in.readNBytes(bytes, kept, CHUNK - kept);
                more = length == CHUNK;
                // Chunks overlap, so that a word and all that is quoted with it lie within one.
                int to = more ? length - (2 + 2 * CONTEXT_LINES) * REACH : length;
                search(new String(bytes, 0, length, ISO_8859_1), from, to);
                lineIsOpen = length > 0 && bytes[length - 1] != '\n';
                if (more) {
                    from = 2 * REACH;
                    kept = length - to + from;
                    System.arraycopy(bytes, length - kept, bytes, 0, kept);
                }
            }
        }
    }

    long linesSeen() {
        return lineIsOpen ? lineNumber : lineNumber - 1;
    }

    /** Whether there were more than the budget holds. */
    boolean overflowed() {
        return clear.full || vague.full || clear.weight + vague.weight > budget;
    }

    /** The clear ones and then the others, as far as they fit. */
    String toText() {
        var text = new StringBuilder();
        var shown = new HashSet<Long>();
        int weight = 0;
        for (Selection selection : List.of(clear, vague)) {
            for (Quote quote : selection.quotes) {
                if (weight + Log.weigh(quote.text()) <= budget && shown.add(quote.lineNumber())) {
                    weight += Log.weigh(quote.text());
                    text.append(quote.text());
                }
            }
        }
        return text.toString();
    }

    /** The chunk has one character for each byte. */
    private void search(String chunk, int from, int to) {
        Matcher clearWords = clear.words.matcher(chunk);
        Matcher vagueWords = vague.words.matcher(chunk);
        int key = 0;
        for (int at = Math.max(0, from - ErrorWords.OPENING); at < from; at++) {
            key = ErrorWords.roll(key, chunk.charAt(at));
        }
        for (int at = from; at < to; at++) {
            char next = chunk.charAt(at);
            key = ErrorWords.roll(key, next);
            if (next == '\n') {
                lineNumber++;
            } else if (clear.isOpenTo(key) || vague.isOpenTo(key)) {
                int word = Math.max(0, at + 1 - ErrorWords.OPENING);
                if (clearWords.region(word, chunk.length()).lookingAt()) {
                    clear.offer(chunk, word);
                } else if (vague.isOpenTo(key)
                        && vagueWords.region(word, chunk.length()).lookingAt()) {
                    vague.offer(chunk, word);
                }
            }
        }
    }

    private static int startOfLine(String chunk, int word) {
        int start = word;
        while (start > 0 && word - start < REACH && !isBreak(chunk.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    private static int endOfLine(String chunk, int from) {
        int end = from;
        while (end < chunk.length() && end - from < REACH && !isBreak(chunk.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean isBreak(char character) {
        return character == '\n' || character == '\r';
    }

    /** The lines with one kind of words, each text once. */
    private final class Selection {

        private final ErrorWords words;
        private final List<Quote> quotes = new ArrayList<>();
        private final Set<String> seen = new HashSet<>();
        private int weight;
        private boolean full;
        private long lastLine;

        Selection(ErrorWords words) {
            this.words = words;
        }

        boolean isOpenTo(int key) {
            return words.mayOpenWith(key)
                    && !clear.full
                    && !full
                    && lastLine != lineNumber
                    && clear.lastLine != lineNumber;
        }

        void offer(String chunk, int word) {
            lastLine = lineNumber;
            int end = endOfLine(chunk, word);
            String line = chunk.substring(startOfLine(chunk, word), end);
            if (full || !seen.add(line)) {
                return;
            }
            var quoted = new StringBuilder().append(lineNumber).append(": ").append(line);
            for (int count = 0; count < CONTEXT_LINES && chunk.startsWith("\n ", end); count++) {
                int start = end;
                end = endOfLine(chunk, start + 1);
                quoted.append(chunk, start, end);
            }
            var text = new String(quoted.append('\n').toString().getBytes(ISO_8859_1), UTF_8);
            quotes.add(new Quote(lineNumber, text));
            weight += Log.weigh(text);
            full = weight > budget;
        }
    }
}
