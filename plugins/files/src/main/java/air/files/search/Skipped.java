package air.files.search;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Counts what a search left out, so that finding nothing is not mistaken for there being nothing. */
final class Skipped {
    private final Map<Reason, Integer> counts = new EnumMap<>(Reason.class);

    enum Reason {
        WITHHELD,
        IGNORED,
        BINARY,
        TOO_LARGE,
        UNREADABLE
    }

    void add(Reason reason) {
        counts.merge(reason, 1, Integer::sum);
    }

    /** For the tools' output. */
    Map<String, Integer> byName() {
        var named = new LinkedHashMap<String, Integer>();
        counts.forEach((reason, count) -> named.put(reason.name().toLowerCase(Locale.ROOT), count));
        return named;
    }
}
