package air.cpp.ctest;

import air.cpp.diagnostics.Excerpt;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import air.cpp.diagnostics.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a failed {@code assert}, and any check that reports itself as {@code FILE:LINE: ... failed}, which is what
 * Catch2, doctest and most home-made macros do.
 */
final class AssertionParser implements LogParser {
    private static final Pattern ASSERT = Pattern.compile(
            "(?:[^:]+: )?(?<file>.+?):(?<line>\\d+): (?<function>.*): Assertion [`'](?<condition>.*)' failed\\.");
    private static final Pattern CHECK =
            Pattern.compile("(?<file>.+?):(?<line>\\d+): (?<text>(?i:.*\\b(?:failed\\b|error:).*))");

    private final Faults faults;
    private final Excerpt words = Excerpt.first(6);
    private @Nullable Place open;

    AssertionParser(Faults faults) {
        this.faults = faults;
    }

    @Override
    public boolean accept(String line) {
        Matcher assertion = ASSERT.matcher(line);
        Matcher check = CHECK.matcher(line);
        if (assertion.matches()) {
            finish();
            faults.add(Fault.error("assert", "assertion '" + assertion.group("condition") + "' failed")
                    .at(placeOf(assertion))
                    .within(assertion.group("function")));
            return true;
        } else if (check.matches() && placeOf(check).own() && faults.tree().hasFile(placeOf(check))) {
            finish();
            open = placeOf(check);
            words.add(check.group("text"));
        } else if (open != null && !line.isBlank() && (line.startsWith(" ") || line.endsWith(":"))) {
            words.add(line.strip());
        } else {
            finish();
        }
        return open != null;
    }

    @Override
    public void finish() {
        if (open != null) {
            String message = String.join(" ", words.lines());
            faults.add(Fault.error("test", message).at(open).identifiedBy(message.replaceAll("\\b\\d+\\b", "")));
        }
        open = null;
        words.clear();
    }

    private Place placeOf(Matcher found) {
        return faults.tree().place(found.group("file"), found.group("line"), null);
    }
}
