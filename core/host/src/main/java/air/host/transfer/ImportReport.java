package air.host.transfer;

import air.host.events.Receipt;
import air.host.store.Rejection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What became of the lines of an import. */
public final class ImportReport {

    private static final int MOST_ERRORS = 1000;

    private final Map<Receipt.Fate, Long> counts = new EnumMap<>(Receipt.Fate.class);
    private final SortedMap<Long, LineError> errors = new TreeMap<>();

    public record LineError(long line, Rejection.Code code, String message) {}

    public long count(Receipt.Fate fate) {
        return counts.getOrDefault(fate, 0L);
    }

    /** The first thousand, by line. */
    public List<LineError> errors() {
        return List.copyOf(errors.values());
    }

    void add(Receipt.Fate fate) {
        counts.merge(fate, 1L, Long::sum);
    }

    void reject(long line, Rejection rejection) {
        add(Receipt.Fate.REJECTED);
        errors.put(line, new LineError(line, rejection.code(), rejection.getMessage()));
        if (errors.size() > MOST_ERRORS) {
            errors.remove(errors.lastKey());
        }
    }
}
