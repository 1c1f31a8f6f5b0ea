package air.cli.context;

import air.cli.terminal.Console;
import air.host.project.Home;
import air.spi.tools.Cancellation;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a command line gets from its process.
 *
 * @param builtIns the distribution's folder of plugins
 */
public record Surroundings(
        Path workingFolder,
        Home home,
        Path builtIns,
        Map<String, String> environment,
        Console console,
        Cancellation cancellation) {}
