package air.cli;

import static org.assertj.core.api.Assertions.assertThat;

import air.distribution.Air;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class HelpTest {
    private static final Pattern SHELL_WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

    @Test
    void everyCommandHasAnExampleThatItTakes(@TempDir Path folder) {
        CommandLine root = AllCommands.of(new Air(folder).rooted());
        List<CommandLine> commands = AllCommands.under(root).toList();
        assertThat(commands).hasSizeGreaterThan(50);

        var softly = new SoftAssertions();
        for (CommandLine command : commands) {
            softly.assertThat(String.join(
                            " ", command.getCommandSpec().usageMessage().description()))
                    .as("an imperative")
                    .doesNotContainPattern("^\\w+[^s\\W]s ");
            softly.assertThat(command.getCommandSpec().usageMessage().footer())
                    .as(command.getCommandSpec().qualifiedName())
                    .anySatisfy(line -> {
                        assertThat(line).startsWith("Example: air ");
                        assertThat(root.parseArgs(argumentsIn(line)).asCommandLineList())
                                .endsWith(command);
                    });
        }
        softly.assertAll();
    }

    @Test
    void aGroupOfCommandsHasItsOwnLine(@TempDir Path folder) {
        assertThat(new Air(folder).rooted().inThisJvm().run("--help").expect(0).out())
                .containsPattern("restore +Undo what")
                .containsPattern("skill +List and show");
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
