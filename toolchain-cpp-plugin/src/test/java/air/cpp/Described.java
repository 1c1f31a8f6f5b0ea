package air.cpp;

import air.spi.evidence.Diagnostic;
import java.util.List;

/** Diagnostics and notes as {@code file:line: message}, less what they lack. */
final class Described {
    private Described() {}

    static List<String> all(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .map(found -> line(found.file(), found.line(), found.message()))
                .toList();
    }

    static List<String> notesOf(Diagnostic diagnostic) {
        return diagnostic.notes().stream()
                .map(note -> line(note.file(), note.line(), note.message()))
                .toList();
    }

    private static String line(String file, Integer line, String message) {
        return file == null ? message : file + (line == null ? "" : ":" + line) + ": " + message;
    }
}
