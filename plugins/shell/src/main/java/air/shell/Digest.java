package air.shell;

import air.spi.tools.Cancellation;
import java.io.IOException;
import java.util.Locale;

/** A log within a budget: all of it if it fits, and otherwise the lines that look like errors, its start and its end. */
record Digest(String text, boolean truncated) {

    static final Digest EMPTY = new Digest("", false);

    /** Room for the lines in brackets. */
    private static final int NOTES = 512;

    static Digest of(Log log, int budget, Cancellation cancellation) throws IOException {
        Log.Part all = log.head(budget);
        if (all.bytes() == log.size()) {
            return new Digest(all.text(), false);
        }
        var errors = new ErrorLines((budget - NOTES) / 2);
        errors.search(log.artifact().file(), cancellation);
        String found = errors.toText();
        int rest = budget - NOTES - Log.weigh(found);
        Log.Part head = log.head(rest / 3);
        Log.Part tail = log.tail(rest - Log.weigh(head.text()));

        var text = new StringBuilder(note(
                "digest of %,d bytes in %,d line%s; artifact %s has them all",
                log.size(),
                errors.linesSeen(),
                errors.linesSeen() == 1 ? "" : "s",
                log.artifact().id()));
        if (!found.isEmpty()) {
            text.append(note("%s that look like errors, by number", errors.overflowed() ? "the first lines" : "lines"))
                    .append(found)
                    .append(note("start of the output"));
        }
        text.append(head.text())
                .append(head.text().endsWith("\n") ? "" : "\n")
                .append(note("%,d bytes cut", log.size() - head.bytes() - tail.bytes()))
                .append(tail.text());
        return new Digest(text.toString(), true);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String note(String format, Object... values) {
        return "[" + String.format(Locale.ROOT, format, values) + "]\n";
    }
}
