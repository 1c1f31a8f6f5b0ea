package air.cpp.ctest;

import air.cpp.diagnostics.Excerpt;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import air.cpp.diagnostics.SourceTree;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one test printed, reduced as it comes to its faults and to the lines that would explain a failure. */
final class TestOutput {
    private static final int MOST_LINES = 20;
    private static final int LINES_AFTER_ALARM = 4;

    /** What CTest itself prints under a test's number, before the test runs. */
    private static final Pattern PREAMBLE =
            Pattern.compile("Test command: |Working Directory: |Environment variable| \\w+=|Test timeout ");

    private static final Pattern ALARM = Pattern.compile("(?i)\\b(?:fail(?:ed|ure)?|fatal|error:|not ok)(?!\\w)");
    private static final Pattern ALL_CLEAR = Pattern.compile("(?i)\\W*(?:pass(?:ed)?|ok)\\b");

    private final String name;
    private final Faults faults;
    private final SanitizerParser sanitizers;
    private final GoogleTestParser googleTest;
    private final AssertionParser assertions;
    private final Excerpt reports = Excerpt.first(MOST_LINES);
    private final Excerpt failures = Excerpt.first(MOST_LINES);
    private final Excerpt alarms = Excerpt.first(MOST_LINES);
    private final Excerpt tail = Excerpt.last(10);
    private boolean started;
    private int linesToQuote;

    TestOutput(String name, SourceTree tree) {
        this.name = name;
        this.faults = new Faults(tree);
        this.sanitizers = new SanitizerParser(faults);
        this.googleTest = new GoogleTestParser(faults);
        this.assertions = new AssertionParser(faults);
    }

    void add(String line) {
        started |= !PREAMBLE.matcher(line).lookingAt();
        if (!started) {
            return;
        }
        String shown = faults.tree().shorten(line);
        tail.add(shown);
        if (sanitizers.accept(line)) {
            reports.add(shown);
        } else if (googleTest.accept(line) || assertions.accept(line)) {
            failures.add(shown);
        } else if (ALL_CLEAR.matcher(line).lookingAt()) {
            linesToQuote = 0;
        } else if (ALARM.matcher(line).find()) {
            linesToQuote = LINES_AFTER_ALARM;
            alarms.add(shown);
        } else if (linesToQuote > 0) {
            linesToQuote--;
            alarms.add(shown);
        }
    }

    void finish() {
        List.of(sanitizers, googleTest, assertions).forEach(LogParser::finish);
    }

    String name() {
        return name;
    }

    Faults faults() {
        return faults;
    }

    boolean hasSanitizerReport() {
        return sanitizers.firstReport().isPresent();
    }

    /** Why the test failed, if its output says that better than CTest does. */
    Optional<String> cause(Ending ending) {
        return switch (ending) {
            case CRASHED, TIMED_OUT -> Optional.empty();
            default ->
                sanitizers
                        .firstReport()
                        .or(() -> googleTest
                                .failedCases()
                                .filter(cases -> !cases.equals(name))
                                .map(cases -> cases + " failed"));
        };
    }

    /** The most telling lines. For a test that was cut short, those are its last. */
    Optional<String> explanation(Ending ending) {
        boolean cutShort = ending == Ending.CRASHED || ending == Ending.TIMED_OUT;
        return (cutShort ? Stream.of(reports, tail) : Stream.of(reports, failures, alarms, tail))
                .filter(excerpt -> !excerpt.isEmpty())
                .findFirst()
                .map(excerpt -> String.join("\n", excerpt.lines()));
    }
}
