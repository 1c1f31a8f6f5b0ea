package air.cpp.ctest;

import static java.util.Objects.requireNonNullElse;

import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogLines;
import air.cpp.diagnostics.LogParser;
import air.cpp.diagnostics.Place;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads sanitizers' reports. Each points at the project's innermost frame, and its further stacks become notes. */
final class SanitizerParser implements LogParser {
    private static final Pattern UNDEFINED = Pattern.compile("(?:<unknown>|\\(.+\\+0x\\p{XDigit}+\\)"
            + "|(?<file>.+?):(?<line>\\d+):(?<column>\\d+)): runtime error: (?<text>.*)");
    private static final Pattern SOURCE_NAME =
            Pattern.compile("(?i).+\\.(?:[ch](?:c|h|pp|xx|\\+\\+)?|cppm|cuh?|mm?|[it](?:cc|pp|xx)|in[cl]|def)");
    private static final Pattern HEADING = Pattern.compile("(?:ERROR|WARNING): (?<sanitizer>\\w+Sanitizer): "
            + "(?<kind>.+?)(?: on (?:unknown )?address .*| on 0x.*| \\(pid=.*|:? \\(?0x.*)?$");
    private static final Pattern FRAME = Pattern.compile(" +#\\d+ (?:0x\\p{XDigit}+ in )?(?<function>.+?) "
            + "(?<file>/.+?|\\S+):(?<line>\\d+)(?::(?<column>\\d+))?(?: \\(.*\\))?");

    private final Faults faults;
    private @Nullable String firstReport;
    private @Nullable Fault open;

    /** The line that introduced the current stack, until one of its frames has been used. */
    private @Nullable String stackTitle;

    SanitizerParser(Faults faults) {
        this.faults = faults;
    }

    /** Of a report's stacks it claims only the project's frames, since the rest explain nothing. */
    @Override
    public boolean accept(String line) {
        Matcher undefined = UNDEFINED.matcher(line);
        Matcher heading = HEADING.matcher(line);
        if (undefined.matches() && isInCompiledCode(undefined)) {
            String text = undefined.group("text");
            faults.add(report("UndefinedBehaviorSanitizer", text)
                    .at(undefined.group("file") == null ? null : faults.tree().place(undefined))
                    .identifiedBy(text.replaceAll("-?\\b(?:0x\\p{XDigit}+|\\d+)\\b", "")));
            return true;
        } else if (heading.find()) {
            finish();
            open = report(heading.group("sanitizer"), heading.group("kind"));
            stackTitle = "";
            return true;
        } else if (open == null) {
            return false;
        } else if (line.startsWith("SUMMARY: ")) {
            finish();
            return true;
        } else if (line.stripLeading().startsWith("#")) {
            return frame(open, FRAME.matcher(line));
        }
        stackTitle = line.isBlank() ? stackTitle : line.strip().replaceAll("^==\\d+==|:$", "");
        return true;
    }

    @Override
    public void finish() {
        if (open != null) {
            faults.add(open);
            open = null;
        }
    }

    /** The first report, in a few words. */
    Optional<String> firstReport() {
        return Optional.ofNullable(firstReport);
    }

    /** Loggers and interpreters say "runtime error" too. A header such as {@code <array>} has no extension. */
    private boolean isInCompiledCode(Matcher undefined) {
        String file = undefined.group("file");
        return file == null
                || SOURCE_NAME.matcher(file).matches()
                || (file.matches(".*/include/(?:.*/)?[^./]+")
                        && faults.tree().hasFile(faults.tree().place(undefined)));
    }

    private Fault report(String sanitizer, String text) {
        String message = sanitizer + ": " + text;
        firstReport = requireNonNullElse(firstReport, LogLines.abbreviate(message, 200));
        return Fault.error("sanitizer", message).code(sanitizer);
    }

    private boolean frame(Fault report, Matcher frame) {
        Place place = frame.matches() ? faults.tree().place(frame) : null;
        if (place == null || !place.own()) {
            return false;
        }
        if (report.place() == null) {
            report.at(place).within(frame.group("function"));
        }
        if (stackTitle != null && !stackTitle.isEmpty()) {
            report.note(stackTitle, place);
        }
        stackTitle = null;
        return true;
    }
}
