package air.agent.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.artifacts.Artifact;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tests in a command's output. A command has only its exit code, unless it runs CTest, which names each test. */
final class CTestLines {

    private static final Pattern RESULT =
            Pattern.compile(" *\\d+/\\d+ Test +#\\d+: (.+?) \\.*(?: +(Passed)|\\*\\*\\*(.+?)) +[\\d.]+ sec");

    private CTestLines() {}

    static List<TestResult> read(Artifact log) {
        try (var in = new BufferedReader(new InputStreamReader(Files.newInputStream(log.file()), UTF_8))) {
            return in.lines()
                    .map(RESULT::matcher)
                    .filter(Matcher::matches)
                    .map(line -> new TestResult(line.group(1), outcomeOf(line), null, line.group(3), null))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Outcome outcomeOf(Matcher line) {
        if (line.group(2) != null) {
            return Outcome.PASSED;
        }
        return line.group(3).matches("Skipped|Not Run \\(Disabled\\)") ? Outcome.SKIPPED : Outcome.FAILED;
    }
}
