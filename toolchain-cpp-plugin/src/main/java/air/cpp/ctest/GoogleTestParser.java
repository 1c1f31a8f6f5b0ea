package air.cpp.ctest;

import air.cpp.diagnostics.Excerpt;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import air.cpp.diagnostics.Place;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads GoogleTest's failures: a place, then lines of explanation. */
final class GoogleTestParser implements LogParser {
    private static final int MOST_NAMED_CASES = 3;
    private static final Pattern MARKER = Pattern.compile("\\[(?<word>[ A-Z=-]{10})] ?(?<name>[^ ,]*).*");
    private static final Pattern FAILURE = Pattern.compile("(?:unknown file|(?<file>.+):(?<line>\\d+)): Failure");
    private static final Pattern VALUE = Pattern.compile(" \\(which is .*?\\)(?=,|$)|, [Aa]ctual: .*");

    private final Faults faults;
    private final Excerpt details = Excerpt.first(8);
    private final Excerpt firstFailedCases = Excerpt.first(MOST_NAMED_CASES);
    private int failedCaseCount;
    private String testCase = "";
    private boolean open;
    private @Nullable Place place;

    GoogleTestParser(Faults faults) {
        this.faults = faults;
    }

    @Override
    public boolean accept(String line) {
        Matcher marker = MARKER.matcher(line);
        Matcher failure = FAILURE.matcher(line);
        if (marker.matches()) {
            finish();
            return mark(marker.group("word").strip(), marker.group("name"));
        } else if (failure.matches()) {
            finish();
            open = true;
            String file = failure.group("file");
            place = file == null ? null : faults.tree().place(file, failure.group("line"), null);
        } else if (line.isBlank()) {
            finish();
        } else if (open) {
            details.add(line.strip());
        }
        return open;
    }

    @Override
    public void finish() {
        if (open) {
            String message = (testCase.isEmpty() ? "" : testCase + ": ") + sentence();
            faults.add(Fault.error("googletest", message)
                    .at(place)
                    .identifiedBy(VALUE.matcher(message).replaceAll("")));
        }
        open = false;
        details.clear();
    }

    /** The cases that failed, in a few words. */
    Optional<String> failedCases() {
        String more =
                failedCaseCount > MOST_NAMED_CASES ? " and " + (failedCaseCount - MOST_NAMED_CASES) + " more" : "";
        return failedCaseCount == 0
                ? Optional.empty()
                : Optional.of(String.join(", ", firstFailedCases.lines()) + more);
    }

    /** Says whether the marker ends a case that failed. The closing summary names each again, outside any case. */
    private boolean mark(String word, String name) {
        boolean failed = word.equals("FAILED") && !testCase.isEmpty();
        if (failed) {
            failedCaseCount++;
            firstFailedCases.add(testCase);
        }
        testCase = word.equals("RUN") ? name : "";
        return failed;
    }

    private String sentence() {
        return details.isEmpty()
                ? "failed"
                : String.join("\n", details.lines())
                        .replaceAll("\nWhich is: (.*)", " (which is $1)")
                        .replace(":\n", ": ")
                        .replace("\n", ", ");
    }
}
