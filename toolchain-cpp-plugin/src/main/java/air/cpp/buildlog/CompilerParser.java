package air.cpp.buildlog;

import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import air.cpp.diagnostics.Place;
import air.cpp.diagnostics.SourceTree;
import air.spi.evidence.Diagnostic.Severity;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the messages of GCC and Clang. GCC says how it came to an error before the error, and Clang in notes after it;
 * either way one {@link CompilerMessage} gathers the whole.
 */
final class CompilerParser implements LogParser {
    private static final String PLACE = "(?<file>\\S.*?):(?<line>\\d+)(?::(?<column>\\d+))?";
    private static final String LEVEL =
            "(?<level>(?:fatal |internal compiler )?error|sorry, unimplemented|warning|note): (?<text>.*)";

    private static final Pattern QUOTED_SOURCE = Pattern.compile(" *(?:\\d+|\\+\\+\\+)? \\|.*");
    private static final Pattern MESSAGE = Pattern.compile(PLACE + ": " + LEVEL);
    private static final Pattern DRIVER_MESSAGE = Pattern.compile("(?<program>[^\\s:]+): " + LEVEL);
    private static final Pattern INCLUDE = Pattern.compile("(?:In file included| +) from " + PLACE + "[,:]");
    private static final Pattern SCOPE = Pattern.compile("(?:\\S.*?: )?(?<text>(?:In|At) [a-z].*)[:,]");
    private static final Pattern FRAME = Pattern.compile(PLACE + ":   (?<text>\\S.*)");
    private static final Pattern INLINED = Pattern.compile(" +(?<text>inlined from .*?) at " + PLACE + "[,:]");

    private final String compiler;
    private final Faults faults;
    private final SourceTree tree;
    private CompilerContext context = new CompilerContext();
    private @Nullable CompilerMessage open;

    CompilerParser(String compiler, Faults faults) {
        this.compiler = compiler;
        this.faults = faults;
        this.tree = faults.tree();
    }

    @Override
    public boolean accept(String line) {
        return QUOTED_SOURCE.matcher(line).matches()
                || read(line, MESSAGE, found -> message(found, compiler, tree.place(found)))
                || read(line, INCLUDE, found -> context.includedFrom(tree.place(found)))
                || read(line, FRAME, this::frame)
                || read(line, INLINED, this::frame)
                || read(line, SCOPE, found -> context.enter(textOf(found)))
                || read(line, DRIVER_MESSAGE, found -> message(found, programOf(found), null));
    }

    @Override
    public void finish() {
        close();
        context = new CompilerContext();
    }

    private void frame(Matcher found) {
        context.reachedFrom(new Remark(textOf(found), tree.place(found)));
    }

    private void message(Matcher found, String toolchain, @Nullable Place place) {
        String level = found.group("level");
        var remark = new Remark(textOf(found), place);
        if (open != null && (level.equals("note") || open.awaitsReason())) {
            open.add(remark);
        } else if (!level.equals("note")) {
            Severity severity = level.equals("warning") ? Severity.WARNING : Severity.ERROR;
            var next = new CompilerMessage(severity, toolchain, remark, context.snapshot());
            Optional.ofNullable(open).ifPresent(next::follow);
            close();
            open = next;
        }
        context.messagePrinted();
    }

    private void close() {
        if (open != null) {
            faults.add(open.toFault());
            open = null;
        }
    }

    private static boolean read(String line, Pattern pattern, Consumer<Matcher> action) {
        Matcher found = pattern.matcher(line);
        boolean matches = found.matches();
        if (matches) {
            action.accept(found);
        }
        return matches;
    }

    private static String programOf(Matcher found) {
        String program = found.group("program");
        return program.substring(program.lastIndexOf('/') + 1);
    }

    /** GCC's quotation marks depend on the character set. */
    private static String textOf(Matcher found) {
        return found.group("text").replace('‘', '\'').replace('’', '\'').strip();
    }
}
