package air.cli;

import air.cli.context.Context;
import air.cli.context.Surroundings;
import air.cli.terminal.Console;
import air.cli.terminal.Terminals;
import air.distribution.Air;
import air.distribution.Caches;
import air.host.project.Home;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The whole tree of the distribution's commands. */
public final class AllCommands {

    private AllCommands() {}

    public static CommandLine of(Air air) {
        Path builtIns = Air.INSTALL.resolve("plugins");
        var console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Terminals.of("", Map.of()));
        var surroundings = new Surroundings(
                air.project(), new Home(air.home(), Caches.OF_THIS_JVM), builtIns, Map.of(), console, () -> false);
        try (var context = new Context(surroundings, List.of())) {
            return CommandTree.buildAll(context, builtIns);
        }
    }

    /** Those that can be run, and that the help shows. */
    public static Stream<CommandLine> under(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command)
                        .filter(leaf -> !leaf.getCommandSpec().usageMessage().hidden())
                : command.getSubcommands().values().stream().flatMap(AllCommands::under);
    }
}
