package air.cpp.buildlog;

import static java.util.Objects.requireNonNullElse;

import air.cpp.diagnostics.Excerpt;
import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Faults;
import air.cpp.diagnostics.LogParser;
import air.cpp.diagnostics.Place;
import air.spi.evidence.Diagnostic.Severity;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the messages of GNU ld and gold. A symbol is one fault, however many places refer to it. */
final class LinkerParser implements LogParser {
    private static final String TOOLCHAIN = "ld";
    private static final Pattern LINKER =
            Pattern.compile("(?:/[^:]*/)?(?:[\\w-]+-)?ld(?:\\.(?:bfd|gold|lld))?: (?:(?:fatal )?error: )?(?<text>.*)");
    private static final Pattern EXIT =
            Pattern.compile("collect2: error: ld returned .*|\\S+: error: linker command failed .*");
    private static final Pattern FUNCTION = Pattern.compile("(?<object>.+): [Ii]n function `(?<name>.*)':");
    private static final Pattern SYMBOL = Pattern.compile("(?<where>\\S.*?): (?:error: )?"
            + "(?<kind>undefined reference to|multiple definition of)(?: symbol)? [`'](?<symbol>.+?)'"
            + "(?:; (?<first>.+): first defined here)?");
    private static final Pattern FOLLOW_UP = Pattern.compile(
            ".*: (?:more undefined references to .* follow|previous definition here)|final link failed.*");

    /** The parts of {@code OBJECT:SOURCE:LINE:(SECTION+OFFSET)}, of which any may be missing. */
    private static final Pattern WHERE = Pattern.compile("(?:(?<object>.+?\\.(?:o|obj|so[.\\d]*)\\)?)(?::|$))?"
            + "(?<file>[^(].*?)??(?::(?<line>\\d+))?(?::?\\(\\..*\\)|:function .*| \\(discriminator \\d+\\))?");

    private final Faults faults;
    private final ObjectSources sources;
    private final Excerpt warnings = Excerpt.first(20);
    private final Excerpt complaints = Excerpt.first(20);
    private boolean failed;
    private String object = "";
    private String function = "";

    LinkerParser(Faults faults, ObjectSources sources) {
        this.faults = faults;
        this.sources = sources;
    }

    @Override
    public boolean accept(String line) {
        Matcher linker = LINKER.matcher(line);
        boolean signed = linker.matches();
        String text = signed ? linker.group("text") : line;
        Matcher inFunction = FUNCTION.matcher(text);
        Matcher symbol = SYMBOL.matcher(text);
        if (EXIT.matcher(text).matches() || FOLLOW_UP.matcher(text).matches()) {
            failed = true;
        } else if (inFunction.matches()) {
            object = inFunction.group("object");
            function = inFunction.group("name");
        } else if (symbol.matches()) {
            symbol(symbol);
        } else if (!signed) {
            return false;
        } else if (text.contains("warning: ") || text.startsWith("NOTE: ")) {
            warnings.add(text.replace("warning: ", ""));
        } else {
            complaints.add(text);
        }
        return true;
    }

    /** GNU ld does not label its errors, and the warnings of a link that failed are mostly their effects. */
    @Override
    public void finish() {
        Severity severity = failed ? Severity.ERROR : Severity.WARNING;
        Stream.concat(complaints.lines().stream(), failed ? Stream.empty() : warnings.lines().stream())
                .forEach(text -> faults.add(new Fault(severity, TOOLCHAIN, text)));
        complaints.clear();
        warnings.clear();
        failed = false;
        object = "";
        function = "";
    }

    private void symbol(Matcher found) {
        failed = true;
        String kind = found.group("kind");
        Remark site = site(found.group("where"));
        boolean undefined = kind.startsWith("undefined");
        Fault fault = faults.add(Fault.error(TOOLCHAIN, kind + " '" + found.group("symbol") + "'")
                .code(undefined ? "undefined-reference" : "multiple-definition")
                .anywhere());
        if (fault.place() == null || (site.isInProject() && !fault.isInProject())) {
            fault.at(site.place());
        }
        fault.note((undefined ? "used " : "defined ") + site.text(), site.place());
        if (found.group("first") != null) {
            Remark first = site(found.group("first"));
            fault.note("first defined " + first.text(), first.place());
        }
    }

    /** Without debug information the linker knows no line, and of the source at most its bare name. */
    private Remark site(String where) {
        Matcher parts = WHERE.matcher(where);
        if (!parts.matches()) {
            return new Remark("in " + where, null);
        }
        String holder = requireNonNullElse(parts.group("object"), object);
        Place printed = printedPlace(parts.group("file"), parts.group("line"));
        Place place = printed != null && printed.own()
                ? printed
                : sources.sourceOf(holder)
                        .map(source -> faults.tree().place(source.toString(), null, null))
                        .orElse(printed);
        if (holder.isEmpty()) {
            return new Remark(place == null ? "in " + where : "here", place);
        }
        boolean functionKnown = parts.group("object") == null && !function.isEmpty();
        if (!functionKnown) {
            return new Remark("in " + holder, place);
        }
        boolean temporary = holder.endsWith(".ltrans.o");
        return new Remark("in function '" + function + "'" + (temporary ? "" : " of " + holder), place);
    }

    /** Debug information also names the sources of the C library, and {@code <artificial>} after link-time optimisation. */
    private @Nullable Place printedPlace(@Nullable String file, @Nullable String line) {
        if (file == null || line == null || file.endsWith(">")) {
            return null;
        }
        Place place = faults.tree().place(file, line, null);
        return place.own() || faults.tree().hasFile(place) ? place : null;
    }
}
