package air.cpp.diagnostics;

import air.spi.evidence.Diagnostic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The faults of one log, each once, in the order of their first report. */
public final class Faults {
    /** Errors have their own allowance, so that a flood of warnings cannot hide one. */
    public static final int MOST_OF_A_KIND = 200;

    private final SourceTree tree;
    private final Map<Fault.Identity, Fault> errors = new LinkedHashMap<>();
    private final Map<Fault.Identity, Fault> others = new LinkedHashMap<>();
    private long errorReports;
    private boolean overflowed;

    public Faults(SourceTree tree) {
        this.tree = tree;
    }

    public SourceTree tree() {
        return tree;
    }

    /** Adds a fault, and returns the one that stands for it: an earlier report of the same, or itself. */
    public Fault add(Fault fault) {
        Map<Fault.Identity, Fault> kind = fault.isError() ? errors : others;
        errorReports += fault.isError() ? 1 : 0;
        if (kind.size() == MOST_OF_A_KIND && !kind.containsKey(fault.identity())) {
            overflowed = true;
            return fault;
        }
        return kind.computeIfAbsent(fault.identity(), identity -> fault);
    }

    public void addAll(Faults more) {
        more.all().forEach(this::add);
        overflowed |= more.overflowed;
    }

    /** How often an error was reported, repeats included. */
    public long errorReports() {
        return errorReports;
    }

    /** Whether some were left out for their number. */
    public boolean overflowed() {
        return overflowed;
    }

    /** The errors, then the rest. */
    public List<Diagnostic> diagnostics() {
        return all().map(fault -> fault.toDiagnostic(tree)).toList();
    }

    private Stream<Fault> all() {
        return Stream.concat(errors.values().stream(), others.values().stream());
    }
}
