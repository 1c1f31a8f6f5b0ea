package air.cpp.diagnostics;

import static java.util.Objects.requireNonNullElse;

import air.spi.evidence.Diagnostic;
import air.spi.evidence.Diagnostic.Note;
import air.spi.evidence.Diagnostic.Severity;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A diagnostic while a parser is still gathering its parts. */
public final class Fault {
    private static final int LONGEST_MESSAGE = 1000;
    private static final int LONGEST_NOTE = 240;
    private static final int MOST_NOTES = 8;

    private final Severity severity;
    private final String toolchain;
    private final String message;
    private final Set<Note> notes = new LinkedHashSet<>();
    private boolean hasMoreNotes;
    private @Nullable Place place;
    private @Nullable String code;
    private String essence;
    private String scope = "";
    private boolean boundToPlace = true;

    /** What makes two reports in one log the same fault. */
    record Identity(Severity severity, @Nullable Place place, String essence) {}

    public Fault(Severity severity, String toolchain, String message) {
        this.severity = severity;
        this.toolchain = toolchain;
        this.message = message;
        this.essence = message;
    }

    public static Fault error(String toolchain, String message) {
        return new Fault(Severity.ERROR, toolchain, message);
    }

    public Fault at(@Nullable Place place) {
        this.place = place;
        return this;
    }

    public Fault code(@Nullable String code) {
        this.code = code;
        return this;
    }

    /** Names the function or test that it lies in, which tells like faults of one file apart without line numbers. */
    public Fault within(String scope) {
        this.scope = scope;
        return this;
    }

    /** Identifies it by this text instead of its message, which holds values that differ from run to run. */
    public Fault identifiedBy(String essence) {
        this.essence = essence;
        return this;
    }

    /** Makes it the same fault wherever it shows, as a missing symbol is. */
    public Fault anywhere() {
        boundToPlace = false;
        return this;
    }

    public Fault note(String text, @Nullable Place about) {
        String brief = LogLines.abbreviate(text.strip(), LONGEST_NOTE);
        Note note = about == null
                ? new Note(brief, null, null, null)
                : new Note(brief, about.file(), about.line(), about.column());
        if (notes.size() < MOST_NOTES) {
            notes.add(note);
        } else {
            hasMoreNotes |= !notes.contains(note);
        }
        return this;
    }

    /** Adds each line as a note. */
    public Fault quoting(List<String> lines) {
        lines.forEach(line -> note(line, null));
        return this;
    }

    public @Nullable Place place() {
        return place;
    }

    /** Whether it points at a file of the project's own. */
    public boolean isInProject() {
        return place != null && place.own();
    }

    boolean isError() {
        return severity == Severity.ERROR;
    }

    Identity identity() {
        return new Identity(severity, boundToPlace ? place : null, essence);
    }

    Diagnostic toDiagnostic(SourceTree tree) {
        String file = boundToPlace && place != null ? place.file() : "";
        Diagnostic.Builder diagnostic = Diagnostic.builder(
                        severity, LogLines.abbreviate(tree.shorten(message), LONGEST_MESSAGE))
                .language(file.endsWith(".c") ? "c" : "cpp")
                .toolchain(toolchain)
                .code(code)
                .semanticSignature(Signatures.of(tree, toolchain, requireNonNullElse(code, ""), file, scope, essence));
        if (place != null) {
            diagnostic.at(place.file(), place.line(), place.column());
        }
        notes.forEach(note ->
                diagnostic.note(new Note(tree.shorten(note.message()), note.file(), note.line(), note.column())));
        if (hasMoreNotes) {
            diagnostic.note(new Note("the log has further notes", null, null, null));
        }
        return diagnostic.build();
    }
}
