package air.shell;

import air.spi.artifacts.Artifact;
import air.spi.processes.ProcessResult;
import air.spi.tools.Cancellation;
import java.io.IOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a command gave, in at most 32 KiB of JSON. */
record Output(
        int exitCode,
        String stdout,
        String stderr,
        boolean truncated,
        String stdoutArtifactId,
        @Nullable String stderrArtifactId) {

    /** For both streams. The rest is for the other fields, and for the message of a timeout. */
    private static final int BUDGET = 30 << 10;

    private static final int LAST_WORDS = 200;

    /** Each stream has half of the room, and what the other does not need. */
    static Output of(ProcessResult result, Cancellation cancellation) throws IOException {
        var out = new Log(result.output());
        Artifact errorOutput = result.errorOutput().orElse(null);
        Log err = errorOutput == null ? null : new Log(errorOutput);
        int errNeeds = err == null ? 0 : err.weightUpTo(BUDGET / 2);

        Digest stdout = Digest.of(out, BUDGET - errNeeds, cancellation);
        Digest stderr = err == null ? Digest.EMPTY : Digest.of(err, BUDGET - Log.weigh(stdout.text()), cancellation);
        return new Output(
                result.exitCode(),
                stdout.text(),
                stderr.text(),
                stdout.truncated() || stderr.truncated(),
                result.output().id(),
                errorOutput == null ? null : errorOutput.id());
    }

    /** How each stream ends, for a message of one line. */
    String lastWords() {
        var endings = new StringJoiner(", and ").setEmptyValue("it printed nothing");
        if (!stdout.isBlank()) {
            endings.add(ending("stdout", stdout, stdoutArtifactId));
        }
        if (stderrArtifactId != null && !stderr.isBlank()) {
            endings.add(ending("stderr", stderr, stderrArtifactId));
        }
        return endings.toString();
    }

    private static String ending(String stream, String text, String artifactId) {
        String stripped = text.strip();
        String line = stripped.substring(stripped.lastIndexOf('\n') + 1);
        return "its %s (artifact %s) ends with \"%s\"".formatted(stream, artifactId, Log.suffix(line, LAST_WORDS));
    }
}
