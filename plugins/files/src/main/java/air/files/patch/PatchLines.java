package air.files.patch;

import air.files.disk.Bytes;
import air.files.disk.Failure;
import air.files.text.Conventions;
import java.util.List;

/** A position in the lines of a patch. */
final class PatchLines {
    private final List<String> lines;
    private int position;

    PatchLines(String patch) {
        String text = patch.startsWith("\uFEFF") ? patch.substring(1) : patch;
        // Git leaves CRs in hunks only. If the headers have them too, the patch itself was saved with CRLF.
        if (Conventions.of(Bytes.utf8(text)).crlf()) {
            text = text.replace("\r\n", "\n");
        }
        List<String> parts = List.of(text.split("\n", -1));
        lines = text.endsWith("\n") ? parts.subList(0, parts.size() - 1) : parts;
    }

    boolean hasNext() {
        return position < lines.size();
    }

    /** The next line; empty at the end. */
    String peek() {
        return peek(0);
    }

    String peek(int ahead) {
        return position + ahead < lines.size() ? lines.get(position + ahead) : "";
    }

    String next() {
        String line = peek();
        position++;
        return line;
    }

    /** The number of the next line, from 1. */
    int number() {
        return position + 1;
    }

    String textFrom(int number) {
        return String.join("\n", lines.subList(number - 1, position)) + "\n";
    }

    /** Whether a file's names and its first hunk begin there, and not a removed line that begins with dashes. */
    boolean atFileNames(int ahead) {
        return peek(ahead).startsWith("--- ")
                && peek(ahead + 1).startsWith("+++ ")
                && peek(ahead + 2).startsWith("@@");
    }

    Failure malformed(String problem) {
        return malformed(number(), problem);
    }

    Failure malformed(int number, String problem) {
        return new Failure("nothing was changed: line " + number + " of the patch: " + problem);
    }
}
