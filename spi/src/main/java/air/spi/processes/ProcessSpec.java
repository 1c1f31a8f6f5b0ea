package air.spi.processes;

import air.spi.evidence.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to run a program. Each setter changes this object and returns it. Arguments never pass through a shell. */
public final class ProcessSpec {

    private final List<String> command;
    private final Map<String, String> environment = new LinkedHashMap<>();
    private Path directory = Path.of("");
    private @Nullable Duration timeout = Duration.ofMinutes(10);
    private @Nullable Path input;
    private boolean combinesOutput;
    private @Nullable Consumer<String> lineListener;
    private Diagnoser diagnoser = result -> List.of();

    private ProcessSpec(List<String> command) {
        if (command.isEmpty()) {
            throw new IllegalArgumentException("a command needs a program");
        }
        this.command = List.copyOf(command);
    }

    /** A program and its arguments, to run in the working root for at most ten minutes. */
    public static ProcessSpec of(List<String> command) {
        return new ProcessSpec(command);
    }

    /** See {@link #of(List)}. */
    public static ProcessSpec of(String... command) {
        return new ProcessSpec(List.of(command));
    }

    /** Runs it in another folder, which may be relative to the working root. */
    public ProcessSpec in(Path directory) {
        this.directory = directory;
        return this;
    }

    /** Sets an environment variable. */
    public ProcessSpec withVariable(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Gives it a file as its standard input, which is otherwise empty. The path may be relative to its folder. */
    public ProcessSpec reading(Path input) {
        this.input = input;
        return this;
    }

    /** Sets the time limit; null means none. */
    public ProcessSpec withTimeout(@Nullable Duration timeout) {
        this.timeout = timeout;
        return this;
    }

    /** Keeps standard output and standard error as one stream, in the order in which they were written. */
    public ProcessSpec combiningOutput() {
        combinesOutput = true;
        return this;
    }

    /**
     * Shows each line of output to a listener while the program runs, for progress. Lines are cut at 4,096 characters;
     * the artifacts have them whole.
     */
    public ProcessSpec onLine(Consumer<String> listener) {
        lineListener = listener;
        return this;
    }

    /** Extracts diagnostics when the program has ended. The host records them as part of the command run. */
    public ProcessSpec diagnosedBy(Diagnoser diagnoser) {
        this.diagnoser = diagnoser;
        return this;
    }

    /** The program and its arguments. */
    public List<String> command() {
        return command;
    }

    /** The folder to run in. */
    public Path directory() {
        return directory;
    }

    /** The variables to set. */
    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    /** The file that is its standard input, if there is one. */
    public Optional<Path> input() {
        return Optional.ofNullable(input);
    }

    /** The time limit, if there is one. */
    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    /** Whether the two output streams are kept as one. */
    public boolean combinesOutput() {
        return combinesOutput;
    }

    /** The listener for lines of output, if there is one. */
    public Optional<Consumer<String>> lineListener() {
        return Optional.ofNullable(lineListener);
    }

    /** The extractor of diagnostics. */
    public Diagnoser diagnoser() {
        return diagnoser;
    }

    /** Reads a finished program's output for diagnostics. */
    @FunctionalInterface
    public interface Diagnoser {

        /** Returns what the program reported. The result has no diagnostics yet. */
        List<Diagnostic> diagnose(ProcessResult result) throws IOException;
    }
}
