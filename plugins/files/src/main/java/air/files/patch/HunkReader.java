package air.files.patch;

import static java.util.Objects.requireNonNullElse;

import air.files.disk.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one hunk. Its counts must be right: they are all that shows a patch that was cut short. */
final class HunkReader {
    private static final Pattern HEADER =
            Pattern.compile("@@ -([0-9]{1,9})(?:,([0-9]{1,9}))? \\+([0-9]{1,9})(?:,([0-9]{1,9}))? @@");
    private static final String MAIL_SIGNATURE = "-- ";

    private final PatchLines lines;
    private final List<String> oldLines = new ArrayList<>();
    private final List<String> newLines = new ArrayList<>();
    private boolean endsInContext;

    HunkReader(PatchLines lines) {
        this.lines = lines;
    }

    Hunk read() {
        int start = lines.number();
        Matcher header = HEADER.matcher(lines.next());
        if (!header.lookingAt()) {
            throw lines.malformed(start, "a hunk begins with @@ -START,COUNT +START,COUNT @@");
        }
        int oldCount = Integer.parseInt(requireNonNullElse(header.group(2), "1"));
        int newCount = Integer.parseInt(requireNonNullElse(header.group(4), "1"));
        while ((oldLines.size() < oldCount || newLines.size() < newCount)
                && lines.hasNext()
                && isBodyLine(lines.peek())
                && !runsIntoNextFile(oldCount, newCount)) {
            readLine();
        }
        while (hasSurplus()) {
            readLine();
        }
        if (oldLines.size() != oldCount || newLines.size() != newCount) {
            throw lines.malformed(start, """
                    the hunk counts %d old and %d new lines, but has %d and %d before line %d. Each of its lines \
                    begins with a space, - or +. If it is whole, its header is @@ -%s,%d +%s,%d @@""".formatted(
                            oldCount,
                            newCount,
                            oldLines.size(),
                            newLines.size(),
                            lines.number(),
                            header.group(1),
                            oldLines.size(),
                            header.group(3),
                            newLines.size()));
        }
        if (lacksInnerLineEnd(oldLines) || lacksInnerLineEnd(newLines)) {
            throw lines.malformed(start, "\"\\ No newline at end of file\" can only follow a file's last line");
        }
        return new Hunk(Integer.parseInt(header.group(1)), oldLines, newLines, endsInContext, lines.textFrom(start));
    }

    /** A hunk's own last two lines can look like the names of a file. */
    private boolean runsIntoNextFile(int oldCount, int newCount) {
        return lines.atFileNames(0) && (oldLines.size() + 1 != oldCount || newLines.size() + 1 != newCount);
    }

    /** Git drops lines beyond a hunk's counts in silence, and with them a part of the change. */
    private boolean hasSurplus() {
        int ahead = 0;
        while (ahead < 3 && lines.peek(ahead).isEmpty()) {
            ahead++;
        }
        String line = lines.peek(ahead);
        return !line.isBlank() && isBodyLine(line) && !line.equals(MAIL_SIGNATURE) && !lines.atFileNames(ahead);
    }

    /** Editors strip the space from an empty line of context. */
    private static boolean isBodyLine(String line) {
        return line.isEmpty() || " +-".indexOf(line.charAt(0)) >= 0;
    }

    private void readLine() {
        String line = lines.next();
        char sign = line.isEmpty() ? ' ' : line.charAt(0);
        String raw = line.isEmpty() ? "" : Bytes.utf8(line.substring(1)).raw();
        if (lines.peek().startsWith("\\ ")) {
            lines.next();
        } else {
            raw += "\n";
        }
        if (sign != '+') {
            oldLines.add(raw);
        }
        if (sign != '-') {
            newLines.add(raw);
        }
        endsInContext = sign == ' ';
    }

    private static boolean lacksInnerLineEnd(List<String> side) {
        return IntStream.range(0, side.size() - 1).anyMatch(i -> !side.get(i).endsWith("\n"));
    }
}
