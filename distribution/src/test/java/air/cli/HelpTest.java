package air.cli;

import air.distribution.Caches;
import static org.assertj.core.api.Assertions.assertThat;

import air.cli.context.Context;
import air.cli.context.Surroundings;
import air.cli.terminal.Console;
import air.cli.terminal.Terminals;
import air.distribution.Air;
import air.host.project.Home;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class HelpTest {
    private static final Pattern SHELL_WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

    @Test
    void everyCommandHasAnExampleThatItTakes(@TempDir Path folder) {
        var air = new Air(folder).rooted();
        Path builtIns = Air.INSTALL.resolve("plugins");
        var console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Terminals.of("", Map.of()));
        var surroundings =
                new Surroundings(air.project(), new Home(air.home(), Caches.OF_THIS_JVM), builtIns, Map.of(), console, () -> false);
        var softly = new SoftAssertions();
        try (var context = new Context(surroundings, List.of())) {
            CommandLine root = CommandTree.buildAll(context, builtIns);
            List<CommandLine> commands = leavesOf(root)
                    .filter(command -> !command.getCommandSpec().usageMessage().hidden())
                    .toList();
            assertThat(commands).hasSizeGreaterThan(50);
            for (CommandLine command : commands) {
                softly.assertThat(command.getCommandSpec().usageMessage().footer())
                        .as(command.getCommandSpec().qualifiedName())
                        .anySatisfy(line -> {
                            assertThat(line).startsWith("Example: air ");
                            assertThat(root.parseArgs(argumentsIn(line)).asCommandLineList())
                                    .endsWith(command);
                        });
            }
        }
        softly.assertAll();
    }

    private static Stream<CommandLine> leavesOf(CommandLine command) {
        return command.getSubcommands().isEmpty()
                ? Stream.of(command)
                : command.getSubcommands().values().stream().flatMap(HelpTest::leavesOf);
    }

    /** Those of the last command in the line, without its redirection. */
    private static String[] argumentsIn(String example) {
        return SHELL_WORD
                .matcher(example.replaceFirst("^.*(: |\\| )air ", ""))
                .results()
                .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                .takeWhile(word -> !word.matches("[<>]"))
                .toArray(String[]::new);
    }
}
