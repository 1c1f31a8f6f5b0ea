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
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests in a command's output. A command has only its exit code, unless it runs CTest, which names each test. */
final class CTestLines {

    private static final Pattern RESULT =
            Pattern.compile(" *\\d+/\\d+ Test +#\\d+: (.+?) \\.+(?: +(?=Passed)|[\\w ]*\\*\\*\\*)(.+?) +[\\d.]+ sec");

    /** A line of the closing lists of tests that did not pass, which is all that {@code tail} leaves. Labels may follow. */
    private static final Pattern LISTED = Pattern.compile("\\t *\\d+ - (.+) \\(([A-Z][\\w ]+)\\)(?: +[^()]*)?");

    private static final Set<String> NO_TESTS = Set.of("No tests were found!!!", "No test configuration file found!");

    private CTestLines() {}

    /** A test that did not pass may appear twice. */
    static List<TestResult> read(Artifact log) {
        return scan(
                log,
                lines -> lines.flatMap(line -> Stream.of(RESULT.matcher(line), LISTED.matcher(line)))
                        .filter(Matcher::matches)
                        .map(line -> new TestResult(line.group(1), outcomeOf(line.group(2)), null, null, null))
                        .toList());
    }

    /** CTest says so, and exits with 0. */
    static boolean foundNone(Artifact log) {
        return scan(log, lines -> lines.anyMatch(NO_TESTS::contains));
    }

    private static <T> T scan(Artifact log, Function<Stream<String>, T> reader) {
        try (var in = new BufferedReader(new InputStreamReader(Files.newInputStream(log.file()), UTF_8))) {
            return reader.apply(in.lines());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Outcome outcomeOf(String word) {
        return switch (word) {
            case "Passed" -> Outcome.PASSED;
            case "Skipped", "Disabled", "Not Run (Disabled)" -> Outcome.SKIPPED;
            default -> Outcome.FAILED;
        };
    }
}
