package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.json.Json;
import air.host.permissions.Action;
import air.host.permissions.Judgement;
import air.host.shell.CommandAnalysis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Lines are only judged here. None of them is run. */
class ShellLinesTest {
    private static Host usual;
    private static Host lenient;
    private static Host strict;

    @BeforeAll
    static void startHosts(@TempDir Path folder) {
        usual = new Judged(folder.resolve("usual"))
                .air()
                .with("SOME_TOKEN", "s3cret")
                .openHost();
        lenient = new Judged(folder.resolve("lenient"))
                .withOwnPermissions("rules: [{action: allow}]")
                .air()
                .openHost();
        strict = new Judged(folder.resolve("strict"))
                .withOwnPermissions("{profile: high, rules: [{action: deny, command: 'touch *'}]}")
                .air()
                .openHost();
    }

    @AfterAll
    static void closeHosts() {
        Stream.of(usual, lenient, strict).forEach(Host::close);
    }

    static Stream<Arguments> lines() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/shell-lines.txt")).stream()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> Arguments.of((Object[]) line.replace('⏎', '\n').split(" +", 3)));
    }

    static Stream<String> linesThatTouch() throws IOException {
        return lines().filter(row -> row.get()[0].equals("ask_user"))
                .map(row -> (String) row.get()[2])
                .filter(line -> line.contains("touch") || line.startsWith("t\\ou"));
    }

    @Test
    void aCommandBehindSudoIsNamedOnce() {
        assertThat(Judged.explain(usual, "sudo -n apt-get install -y cmake").reason())
                .isEqualTo("shell.run would run sudo -n apt-get install -y cmake,"
                        + " which acts as another user and administers the system");
    }

    @ParameterizedTest
    @MethodSource("lines")
    void aLineIsJudgedByAllThatItRuns(String byDefault, String underABroadRule, String line) {
        Judgement judged = Judged.explain(usual, line);
        Judgement broadly = Judged.explain(lenient, line);

        assertThat(Json.word(judged.action()))
                .as("%s: %s", line, judged.reason())
                .isEqualTo(byDefault);
        assertThat(Json.word(broadly.action()))
                .as("broadly, %s: %s", line, broadly.reason())
                .isEqualTo(underABroadRule);
    }

    @ParameterizedTest
    @MethodSource("linesThatTouch")
    void aDeniedProgramIsFoundWhereverItStands(String line) {
        assertThat(Judged.explain(strict, line).action()).as(line).isEqualTo(Action.DENY);
    }

    @Test
    void theReasonNamesOnlyTheUncoveredPartAndNoSecret() {
        assertThat(Judged.explain(usual, "cd out && ninja && ./app $SOME_TOKEN | tail -n 30")
                        .reason())
                .isEqualTo("shell.run would run ./app '$SOME_TOKEN' in out");
    }

    @Test
    void whatIsTooDeepOrTooLongAsks() {
        assertThat(List.of(
                        "(".repeat(15_000),
                        "echo " + "$(".repeat(15_000),
                        "true && ".repeat(15_000) + "ls",
                        "nice ".repeat(5000) + "ls",
                        "cat " + "{a,b}".repeat(40)))
                .allMatch(line -> Judged.explain(lenient, line).action() == Action.ASK_USER);
    }

    @Test
    void anyTextGetsAJudgement() throws IOException {
        var random = new Random(4);
        List<String> samples = lines().map(row -> (String) row.get()[2])
                .filter(line -> !line.contains(" /"))
                .toList();
        String marks = "'\"`$(){}[]<>|&;\\\n#*?~=-, \0";
        for (int i = 0; i < 1500; i++) {
            var line = new StringBuilder(samples.get(random.nextInt(samples.size())));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(line.length());
                line.replace(at, at + random.nextInt(2), String.valueOf(marks.charAt(random.nextInt(marks.length()))));
            }
            List<String> command = List.of("sh", "-c", line.toString());
            Assertions.assertThatCode(
                            () -> CommandAnalysis.of(command, usual.project().root(), Map.of()))
                    .as("%s", line)
                    .doesNotThrowAnyException();
        }
    }
}
