package air.spi.tools;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a tool call would do. It is immutable: start from {@link #none()} or from the declared effects, and add to it.
 * Relative paths are relative to the working root.
 */
public final class Effects {

    /** Stands for a program or a host that is not known before the call runs. */
    public static final String ANY = "*";

    private static final Effects NONE = new Effects(List.of(), List.of(), List.of(), List.of());

    private final List<Path> reads;
    private final List<Path> writes;
    private final List<List<String>> commands;
    private final List<String> hosts;

    private Effects(List<Path> reads, List<Path> writes, List<List<String>> commands, List<String> hosts) {
        this.reads = reads;
        this.writes = writes;
        this.commands = commands;
        this.hosts = hosts;
    }

    /** No effects. */
    public static Effects none() {
        return NONE;
    }

    /** These effects, and reading a file or anything under a folder. */
    public Effects reading(Path path) {
        return new Effects(plus(reads, path), writes, commands, hosts);
    }

    /** These effects, and writing a file or anything under a folder. */
    public Effects writing(Path path) {
        return new Effects(reads, plus(writes, path), commands, hosts);
    }

    /** These effects, and running a program with those of its arguments that are known. */
    public Effects running(List<String> command) {
        if (command.isEmpty()) {
            throw new IllegalArgumentException("a command needs a program");
        }
        return new Effects(reads, writes, plus(commands, List.copyOf(command)), hosts);
    }

    /** These effects, and contacting a host over the network. */
    public Effects contacting(String host) {
        return new Effects(reads, writes, commands, plus(hosts, host));
    }

    /** The paths that would be read. */
    public List<Path> reads() {
        return reads;
    }

    /** The paths that would be written. */
    public List<Path> writes() {
        return writes;
    }

    /** The commands that would run, each as a program and its arguments. */
    public List<List<String>> commands() {
        return commands;
    }

    /** The hosts that would be contacted. */
    public List<String> hosts() {
        return hosts;
    }

    private static <T> List<T> plus(List<T> items, T item) {
        var extended = new ArrayList<>(items);
        extended.add(item);
        return List.copyOf(extended);
    }
}
