package air.files.read;

import air.files.disk.Bytes;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Keeps some lines of a text that streams past, and counts all. */
final class LinePage {
    /** Even with JSON's escapes, a page stays below the size past which a model gets only a digest. */
    private static final int MOST_BYTES = 24 << 10;

    private final long first;
    private final long limit;
    private final StringBuilder kept = new StringBuilder();
    private long keptLines;
    private int wholeLinesLength;
    private boolean full;
    private boolean cut;

    private long lineEnds;
    private long crlfEnds;
    private char previous = '\n';

    LinePage(long first, long limit) {
        this.first = first;
        this.limit = limit;
    }

    /** Takes the next {@link Bytes#raw() raw} bytes. */
    void accept(String raw) {
        for (int i = 0; i < raw.length(); i++) {
            char c = raw.charAt(i);
            if (!full && lineEnds + 1 >= first) {
                keep(c);
            }
            if (c == '\n') {
                lineEnds++;
                crlfEnds += previous == '\r' ? 1 : 0;
            }
            previous = c;
        }
    }

    long totalLines() {
        return lineEnds + (previous == '\n' ? 0 : 1);
    }

    String text() {
        String text = new Bytes(kept.toString()).text();
        return crlfEnds == lineEnds ? text.replace("\r\n", "\n") : text;
    }

    @Nullable
    Long nextOffset() {
        long next = first + (cut ? 1 : keptLines);
        return full && next <= totalLines() ? next : null;
    }

    @Nullable
    String note() {
        var notes = new ArrayList<String>();
        if (cut) {
            notes.add("Line " + first + " is cut after " + MOST_BYTES
                    + " bytes; fs.grep shows the text around a match in it.");
        }
        if (crlfEnds > 0) {
            notes.add(
                    crlfEnds == lineEnds
                            ? "Its lines end in CRLF, shown as LF. Write LF in edits, and it stands for CRLF."
                            : "It mixes CRLF and LF line ends, so edits must give each as shown.");
        }
        var bytes = new Bytes(kept.toString());
        if (!cut && !Bytes.utf8(bytes.text()).equals(bytes)) {
            notes.add("Bytes that are not UTF-8 are shown as U+FFFD, which no edit matches; edit around them.");
        }
        return notes.isEmpty() ? null : String.join(" ", notes);
    }

    private void keep(char c) {
        if (kept.length() == MOST_BYTES) {
            full = true;
            cut = keptLines == 0;
            kept.setLength(cut ? MOST_BYTES : wholeLinesLength);
            return;
        }
        kept.append(c);
        if (c == '\n') {
            wholeLinesLength = kept.length();
            full = ++keptLines == limit;
        }
    }
}
