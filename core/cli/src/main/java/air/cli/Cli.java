package air.cli;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.context.Surroundings;
import air.cli.terminal.Console;
import air.cli.terminal.Line;
import air.host.json.Json;
import air.host.plugins.StartedPlugin;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses a command line, runs it, and turns whatever goes wrong into one message and an exit code. */
final class Cli {
    private final Surroundings surroundings;
    private final Console console;

    Cli(Surroundings surroundings) {
        this.surroundings = surroundings;
        this.console = surroundings.console();
    }

    int run(List<String> arguments) {
        // Known before parsing, so that a mistake in the command line is reported as JSON too.
        console.useJson(arguments.stream().takeWhile(word -> !word.equals("--")).anyMatch("--json"::equals));
        try {
            Exit exit = runOrReport(arguments);
            console.flush();
            return exit.code();
        } catch (Console.OutputClosed e) {
            e.reason().ifPresent(reason -> console.error("cannot write the result: " + reason));
            return e.reason().isPresent() ? Exit.FAILED.code() : Exit.BROKEN_PIPE.code();
        }
    }

    private Exit runOrReport(List<String> arguments) {
        try (var context = new Context(surroundings, arguments)) {
            return execute(context, CommandTree.spelledOut(context, arguments));
        } catch (AirException e) {
            if (e.getCause() != null) {
                LoggerFactory.getLogger(Cli.class).info(e.getMessage(), e);
            }
            return report(e.error());
        } catch (Console.OutputClosed e) {
            throw e;
        } catch (OutOfMemoryError e) {
            return report(AirError.of(ErrorKinds.ENVIRONMENT, "out of memory; raise it with AIR_JAVA_OPTS=-Xmx2g"));
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(Cli.class).error("air {} failed", arguments, e);
            return report(AirError.of(
                    "internal_error",
                    "a fault in Air: " + e + ". The details are in "
                            + surroundings.home().logFile()));
        }
    }

    private Exit execute(Context context, List<String> arguments) {
        try {
            return execute(CommandTree.build(context, surroundings.builtIns(), arguments), arguments);
        } catch (ParameterException e) {
            var mistakes = new UsageMistakes(() -> CommandTree.buildAll(context, surroundings.builtIns()));
            return report(AirError.of(ErrorKinds.USAGE, mistakes.explain(e)));
        }
    }

    private Exit execute(CommandLine root, List<String> arguments) {
        ParseResult parsed = root.parseArgs(arguments.toArray(String[]::new));
        List<CommandLine> path = parsed.asCommandLineList();
        CommandLine named = path.get(path.size() - 1);
        if (root.isVersionHelpRequested()) {
            String version = Cli.class.getModule().getDescriptor().rawVersion().orElseThrow();
            console.result(Json.object().put("version", version), List.of(Line.of("air " + version)));
            return Exit.DONE;
        }
        // Picocli forgives anything to a call for help, even a command that does not exist.
        if (!named.getSubcommands().isEmpty() && !named.getUnmatchedArguments().isEmpty()) {
            throw new CommandLine.UnmatchedArgumentException(named, named.getUnmatchedArguments());
        }
        if (path.stream().anyMatch(CommandLine::isUsageHelpRequested) || arguments.isEmpty()) {
            String help = HelpText.of(named);
            console.result(
                    Json.object().put("help", help), help.lines().map(Line::of).toList());
            return Exit.DONE;
        }
        if (!named.getSubcommands().isEmpty()) {
            throw new ParameterException(named, "name a command: " + String.join(", ", UsageMistakes.choicesOf(named)));
        }
        return call(parsed, named);
    }

    private static Exit call(ParseResult parsed, CommandLine named) {
        try {
            new CommandLine.RunLast().execute(parsed);
            return named.getExecutionResult();
        } catch (CommandLine.ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    private Exit report(AirError error) {
        console.failure(error);
        if (StartedPlugin.hasLoggedTrace(error)) {
            console.aside(
                    Line.of("     The stack trace is in " + surroundings.home().logFile()));
        }
        return Exit.of(error);
    }
}
