package air.host.reports;

import air.spi.evidence.Diagnostic;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The first of each kind of a report's items, so that a result fits in one event and no kind crowds out another. */
public final class Sample<T> {

    private static final int MOST_PASSED = 20_000;
    private static final int MOST_OF_OTHER_KINDS = 1000;

    private final Function<T, Enum<?>> kindOf;
    private final Map<Enum<?>, Long> counts = new HashMap<>();
    private final List<T> kept = new ArrayList<>();
    private long leftOut;

    private Sample(Function<T, Enum<?>> kindOf) {
        this.kindOf = kindOf;
    }

    public static Sample<TestResult> ofTests() {
        return new Sample<>(TestResult::status);
    }

    public static Sample<Diagnostic> ofDiagnostics() {
        return new Sample<>(Diagnostic::severity);
    }

    public void add(T item) {
        Enum<?> kind = kindOf.apply(item);
        if (counts.merge(kind, 1L, Long::sum) <= (kind == Outcome.PASSED ? MOST_PASSED : MOST_OF_OTHER_KINDS)) {
            kept.add(item);
        } else {
            leftOut++;
        }
    }

    public List<T> kept() {
        return List.copyOf(kept);
    }

    /** How many of a kind were added, whether kept or not. */
    public long count(Enum<?> kind) {
        return counts.getOrDefault(kind, 0L);
    }

    public long leftOut() {
        return leftOut;
    }
}
