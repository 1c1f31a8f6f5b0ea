package air.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.cli.context.Surroundings;
import air.cli.terminal.Console;
import air.cli.terminal.Terminals;
import air.distribution.Air;
import air.host.project.Home;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a command line with the distribution's plugins, but without the start script and a JVM of its own. */
public final class InThisJvm {
    private InThisJvm() {}

    public static Air.Result run(
            Path folder, Home home, Path builtIns, Map<String, String> environment, List<String> arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var console = new Console(InputStream.nullInputStream(), out, err, Terminals.of("", environment));
        int exitCode = new Cli(new Surroundings(folder, home, builtIns, Map.copyOf(environment), console, () -> false))
                .run(arguments);
        return new Air.Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }
}
