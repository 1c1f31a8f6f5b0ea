package air.cpp.buildlog;

import air.cpp.diagnostics.Excerpt;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the output of configuring or building. Ninja and Make print it action by action; an action that fails without
 * a message that any parser knows becomes a fault with its last lines.
 */
public final class BuildLog implements LogParser {
    private static final Pattern ACTION = Pattern.compile("(?<count>\\[(?:\\d+/\\d+| *\\d+%)]) (?<what>.*)");
    private static final Pattern COMPILING = Pattern.compile("Building \\w+ object (?:.*/)?(?<source>.+)\\.o(?:bj)?");
    private static final Pattern NINJA_FAILURE = Pattern.compile("FAILED: (?:\\[code=\\d+] )?(?<target>\\S*).*");
    private static final Pattern MAKE_FAILURE = Pattern.compile(
            "g?make(?:\\[\\d+])?: \\*\\*\\* (?:\\[(?:(?<makefile>.*?):\\d+: )?(?<target>.*)] .*|(?<text>.*))");
    private static final Pattern CHATTER =
            Pattern.compile("ninja: (?:build stopped|Entering).*|g?make(?:\\[\\d+])?: .*");

    private final Faults faults;
    private final List<LogParser> parsers;
    private final Excerpt lastLines = Excerpt.last(6);
    private long errorsBeforeAction;
    private @Nullable String failedTarget;
    private boolean commandFollows;
    private int compiled;

    /** Begins a log. The compiler's name goes into its diagnostics. */
    public BuildLog(Faults faults, String compiler, ObjectSources sources) {
        this.faults = faults;
        this.parsers = List.of(
                new CMakeParser(faults), new LinkerParser(faults, sources), new CompilerParser(compiler, faults));
    }

    /** What to show while a line's action runs, such as {@code [12/40] ring.cpp}. */
    public static Optional<String> progress(String line) {
        Matcher action = ACTION.matcher(line);
        if (!action.matches()) {
            return Optional.empty();
        }
        Matcher compiling = COMPILING.matcher(action.group("what"));
        return Optional.of(compiling.matches() ? action.group("count") + " " + compiling.group("source") : line);
    }

    @Override
    public boolean accept(String line) {
        Matcher action = ACTION.matcher(line);
        Matcher ninja = NINJA_FAILURE.matcher(line);
        Matcher make = MAKE_FAILURE.matcher(line);
        if (commandFollows) {
            commandFollows = false;
        } else if (action.matches()) {
            nextAction();
            compiled += COMPILING.matcher(action.group("what")).matches() ? 1 : 0;
        } else if (ninja.matches() && failedTarget == null) {
            failedTarget = ninja.group("target");
            commandFollows = true;
        } else if (make.matches()) {
            makeFailed(make);
        } else if (!CHATTER.matcher(line).matches()) {
            lastLines.add(line);
            return parsers.stream().anyMatch(parser -> parser.accept(line));
        }
        return true;
    }

    @Override
    public void finish() {
        parsers.forEach(LogParser::finish);
        if (failedTarget != null && faults.errorReports() == errorsBeforeAction) {
            faults.add(Fault.error("build", "could not build " + failedTarget).quoting(lastLines.lines()));
        }
        failedTarget = null;
        errorsBeforeAction = faults.errorReports();
    }

    /** How many translation units the build compiled, or tried to. */
    public int compiled() {
        return compiled;
    }

    /** How the output of the last action ended. */
    public List<String> lastLines() {
        return lastLines.lines();
    }

    private void makeFailed(Matcher failure) {
        String makefile = failure.group("makefile");
        if (failure.group("text") != null) {
            faults.add(Fault.error("make", failure.group("text").replaceFirst("\\.(?:  Stop\\.)?$", "")));
        } else if (makefile != null && makefile.endsWith("build.make")) {
            // The makefiles above a target's own only pass its failure on.
            failedTarget = failure.group("target");
            nextAction();
        }
    }

    private void nextAction() {
        finish();
        lastLines.clear();
    }
}
