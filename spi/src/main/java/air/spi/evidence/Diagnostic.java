package air.spi.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fault that a tool found. Make one with {@link #builder}; the host fills in the ids when it records it.
 *
 * @param diagnosticId its key in the table {@code diagnostics}, once recorded
 * @param severity how bad it is
 * @param message the fault in one line
 * @param file where the user must look, relative to the working root when inside it
 * @param line counted from 1
 * @param column counted from 1
 * @param code the reporter's name for the rule, such as {@code -Wshadow}
 * @param language the language of the source
 * @param toolchain the program that reported it
 * @param semanticSignature equal for the same fault at another line or in another checkout; by default the host makes
 *     it from the toolchain, code, file and message
 * @param commandRunId the command that printed it
 * @param artifactId the log that holds it
 * @param notes the reporter's explanations, and the way from {@code file} to the fault
 * @param metadata an object with further facts
 */
public record Diagnostic(
        @Nullable String diagnosticId,
        Severity severity,
        String message,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Integer column,
        @Nullable String code,
        @Nullable String language,
        @Nullable String toolchain,
        @Nullable String semanticSignature,
        @Nullable String commandRunId,
        @Nullable String artifactId,
        List<Note> notes,
        @Nullable JsonNode metadata) {

    /** Copies the notes. */
    public Diagnostic {
        notes = List.copyOf(notes);
    }

    /** Starts a diagnostic. */
    public static Builder builder(Severity severity, String message) {
        return new Builder(severity, message);
    }

    /** Starts a changed copy of this diagnostic. */
    public Builder toBuilder() {
        var copy = new Builder(severity, message)
                .diagnosticId(diagnosticId)
                .at(file, line, column)
                .code(code)
                .language(language)
                .toolchain(toolchain)
                .semanticSignature(semanticSignature)
                .printedBy(commandRunId, artifactId)
                .metadata(metadata);
        notes.forEach(copy::note);
        return copy;
    }

    /** How bad a fault is, the worst first. */
    public enum Severity {
        /** The work cannot succeed with it. */
        ERROR,
        /** Probably a mistake. */
        WARNING,
        /** Worth knowing. */
        NOTE
    }

    /**
     * A remark that belongs to a diagnostic.
     *
     * @param message the remark
     * @param file the file that it is about
     * @param line counted from 1
     * @param column counted from 1
     */
    public record Note(
            String message,
            @Nullable String file,
            @Nullable Integer line,
            @Nullable Integer column) {}

    /** Collects the optional parts of a diagnostic. Each setter takes null for "not known". */
    public static final class Builder {
        private final Severity severity;
        private final String message;
        private final List<Note> notes = new ArrayList<>();
        private @Nullable String diagnosticId;
        private @Nullable String file;
        private @Nullable Integer line;
        private @Nullable Integer column;
        private @Nullable String code;
        private @Nullable String language;
        private @Nullable String toolchain;
        private @Nullable String semanticSignature;
        private @Nullable String commandRunId;
        private @Nullable String artifactId;
        private @Nullable JsonNode metadata;

        private Builder(Severity severity, String message) {
            this.severity = severity;
            this.message = message;
        }

        /** Sets the key, which is otherwise minted when the diagnostic is recorded. */
        public Builder diagnosticId(@Nullable String diagnosticId) {
            this.diagnosticId = diagnosticId;
            return this;
        }

        /** Sets the place. */
        public Builder at(@Nullable String file, @Nullable Integer line, @Nullable Integer column) {
            this.file = file;
            this.line = line;
            this.column = column;
            return this;
        }

        /** Sets the name of the rule. */
        public Builder code(@Nullable String code) {
            this.code = code;
            return this;
        }

        /** Sets the language of the source. */
        public Builder language(@Nullable String language) {
            this.language = language;
            return this;
        }

        /** Sets the reporting program. */
        public Builder toolchain(@Nullable String toolchain) {
            this.toolchain = toolchain;
            return this;
        }

        /** Sets the signature. */
        public Builder semanticSignature(@Nullable String semanticSignature) {
            this.semanticSignature = semanticSignature;
            return this;
        }

        /** Sets the command that printed the diagnostic and the log that holds it. */
        public Builder printedBy(@Nullable String commandRunId, @Nullable String artifactId) {
            this.commandRunId = commandRunId;
            this.artifactId = artifactId;
            return this;
        }

        /** Adds a note. */
        public Builder note(Note note) {
            notes.add(note);
            return this;
        }

        /** Sets further facts, as an object. */
        public Builder metadata(@Nullable JsonNode metadata) {
            this.metadata = metadata;
            return this;
        }

        /** Finishes the diagnostic. */
        public Diagnostic build() {
            return new Diagnostic(
                    diagnosticId,
                    severity,
                    message,
                    file,
                    line,
                    column,
                    code,
                    language,
                    toolchain,
                    semanticSignature,
                    commandRunId,
                    artifactId,
                    notes,
                    metadata);
        }
    }
}
