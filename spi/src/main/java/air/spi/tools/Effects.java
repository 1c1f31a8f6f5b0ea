package air.spi.tools;

import air.spi.errors.AirError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a tool call would do. It is immutable: start from {@link #none()} or from the declared effects, and add to it.
 * Relative paths are relative to the working root.
 */
public final class Effects {
    /** Stands for a program or a host that is not known before the call runs. */
    public static final String ANY = "*";

    private static final Effects NONE = new Effects(List.of(), List.of(), List.of(), List.of(), null, null);

    private final List<Path> reads;
    private final List<Path> writes;
    private final List<Launch> launches;
    private final List<String> hosts;
    private final @Nullable String diff;
    private final @Nullable AirError failure;

    /**
     * A program that would run.
     *
     * @param command the program, and those of its arguments that are known
     * @param directory the folder that it would run in
     */
    public record Launch(List<String> command, Path directory) {
        /** Copies the command, which must not be empty. */
        public Launch {
            if (command.isEmpty()) {
                throw new IllegalArgumentException("a command needs a program");
            }
            command = List.copyOf(command);
        }
    }

    private Effects(
            List<Path> reads,
            List<Path> writes,
            List<Launch> launches,
            List<String> hosts,
            @Nullable String diff,
            @Nullable AirError failure) {
        this.reads = reads;
        this.writes = writes;
        this.launches = launches;
        this.hosts = hosts;
        this.diff = diff;
        this.failure = failure;
    }

    /** No effects. */
    public static Effects none() {
        return NONE;
    }

    /** These effects, and reading a file, or under a folder what {@link air.spi.Surroundings#mayRead} allows. */
    public Effects reading(Path path) {
        return new Effects(plus(reads, path), writes, launches, hosts, diff, failure);
    }

    /** These effects, and writing a file or anything under a folder. */
    public Effects writing(Path path) {
        return new Effects(reads, plus(writes, path), launches, hosts, diff, failure);
    }

    /** These effects, and running a program in the working root. */
    public Effects running(List<String> command) {
        return running(command, Path.of(""));
    }

    /** These effects, and running a program in a folder. The line of {@code sh -c LINE} is judged part by part. */
    public Effects running(List<String> command, Path directory) {
        return new Effects(reads, writes, plus(launches, new Launch(command, directory)), hosts, diff, failure);
    }

    /** These effects, and contacting a host over the network. */
    public Effects contacting(String host) {
        return new Effects(reads, writes, launches, plus(hosts, host), diff, failure);
    }

    /** These effects, with the unified diff of the writes, for an approval to show. */
    public Effects showing(String diff) {
        return new Effects(reads, writes, launches, hosts, diff, failure);
    }

    /**
     * These effects, of a call that is already known to fail. The host gives this error instead of putting a question to
     * the user. Any other decision stands, so the tool must still fail by itself if it is run.
     */
    public Effects boundToFail(AirError error) {
        return new Effects(reads, writes, launches, hosts, diff, error);
    }

    /** The paths that would be read. */
    public List<Path> reads() {
        return reads;
    }

    /** The paths that would be written. */
    public List<Path> writes() {
        return writes;
    }

    /** The programs that would run. */
    public List<Launch> launches() {
        return launches;
    }

    /** The hosts that would be contacted. */
    public List<String> hosts() {
        return hosts;
    }

    /** The diff of the writes, if the tool can tell it. */
    public Optional<String> diff() {
        return Optional.ofNullable(diff);
    }

    /** Why the call would fail, if that is known. */
    public Optional<AirError> failure() {
        return Optional.ofNullable(failure);
    }

    private static <T> List<T> plus(List<T> items, T item) {
        var extended = new ArrayList<>(items);
        extended.add(item);
        return List.copyOf(extended);
    }
}
