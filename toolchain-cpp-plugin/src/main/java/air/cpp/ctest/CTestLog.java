package air.cpp.ctest;

import air.cpp.diagnostics.Excerpt;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import air.spi.verification.Crash;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the output of {@code ctest --verbose}. Unlike CTest's JUnit file, it tells a crash from a timeout from a
 * failure, and holds all that each test printed, under the test's number.
 */
public final class CTestLog implements LogParser {
    /** Keeps the result of a run in which thousands fail within the size of one event. */
    private static final int MOST_OUTPUTS = 100;

    private static final Pattern START = Pattern.compile(" +Start +(?<number>\\d+): (?<name>.*)");
    private static final Pattern OUTPUT = Pattern.compile("(?<number>\\d+): ?(?<text>.*)", Pattern.DOTALL);
    private static final Pattern RESULT = Pattern.compile(" *(?<count>\\d+/\\d+) Test +#(?<number>\\d+): (?<rest>.*)");
    private static final Pattern VERDICT = Pattern.compile("[ .]*(?<verdict>.*?)(?: +(?<seconds>\\d+\\.\\d+) sec)?");
    private static final Pattern OBSTACLE =
            Pattern.compile("(?:Unable to find|Failed test dependencies|Failed to change working directory).*");

    private final Faults faults;
    private final Map<String, TestOutput> running = new LinkedHashMap<>();
    private final List<TestResult> results = new ArrayList<>();
    private final List<Crash> crashes = new ArrayList<>();
    private final Excerpt lastLines = Excerpt.last(6);
    private String obstacle = "";
    private boolean refusedFilter;
    private int outputs;

    public CTestLog(Faults faults) {
        this.faults = faults;
    }

    /** What to show while the tests run, such as {@code [3/12] wraps_around}. */
    public static Optional<String> progress(String line) {
        Matcher start = START.matcher(line);
        Matcher result = RESULT.matcher(line);
        if (result.matches()) {
            return Optional.of(
                    "[" + result.group("count") + "] " + result.group("rest").replaceFirst(" \\.{2,}.*", ""));
        }
        return start.matches() ? Optional.of("running " + start.group("name")) : Optional.empty();
    }

    @Override
    public boolean accept(String line) {
        Matcher output = OUTPUT.matcher(line);
        Matcher start = START.matcher(line);
        Matcher result = RESULT.matcher(line);
        if (output.matches()) {
            Optional.ofNullable(running.get(output.group("number"))).ifPresent(test -> test.add(output.group("text")));
        } else if (start.matches()) {
            running.put(start.group("number"), new TestOutput(start.group("name"), faults.tree()));
        } else if (result.matches()) {
            Optional.ofNullable(running.remove(result.group("number")))
                    .ifPresent(test -> ended(test, result.group("rest")));
        } else {
            obstacle = OBSTACLE.matcher(line).matches() ? faults.tree().shorten(line) : obstacle;
            refusedFilter |= line.startsWith("RegularExpression::compile()");
            lastLines.add(line);
        }
        return true;
    }

    /** A test that CTest started and never reported on did not pass. */
    @Override
    public void finish() {
        running.values().forEach(test -> record(test, Ending.FAILED, "CTest ended before the test did", null));
        running.clear();
    }

    public List<TestResult> results() {
        return List.copyOf(results);
    }

    public List<Crash> crashes() {
        return List.copyOf(crashes);
    }

    /** Whether CTest could not compile the expression that selects the tests. It then runs none, and succeeds. */
    public boolean refusedFilter() {
        return refusedFilter;
    }

    /** The last that CTest itself said. */
    public List<String> lastLines() {
        return lastLines.lines();
    }

    private void ended(TestOutput test, String rest) {
        Matcher parts = VERDICT.matcher(rest.substring(Math.min(test.name().length(), rest.length())));
        String verdict = parts.matches() ? parts.group("verdict") : rest;
        String seconds = parts.matches() ? parts.group("seconds") : null;
        Ending ending = Ending.of(verdict);
        String detail = switch (ending) {
            case CRASHED -> verdict.replace("***Exception:", "").strip();
            case FAILED ->
                verdict.replace("***Failed", "")
                        .replaceFirst("\\. Regex=.*", "")
                        .strip();
            case NOT_RUN -> obstacle;
            default -> "";
        };
        record(test, ending, detail, seconds == null ? null : Math.round(Double.parseDouble(seconds) * 1000));
        obstacle = "";
    }

    private void record(TestOutput test, Ending ending, String detail, @Nullable Long millis) {
        test.finish();
        if (ending == Ending.CRASHED) {
            crashes.add(new Crash(test.name(), detail, List.of()));
        }
        String reason = ending.reason(detail).orElse(null);
        if (ending.outcome != Outcome.FAILED && !test.hasSanitizerReport()) {
            results.add(new TestResult(test.name(), ending.outcome, millis, reason, null));
            return;
        }
        faults.addAll(test.faults());
        String output = outputs++ < MOST_OUTPUTS ? test.explanation(ending).orElse(null) : null;
        results.add(new TestResult(
                test.name(), Outcome.FAILED, millis, test.cause(ending).orElse(reason), output));
    }
}
