package air.scan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts entries as they pass. */
final class Tally {

    private static final int MAX_PROBLEMS = 20;

    private final Map<Entry.Type, Long> byType = new EnumMap<>(Entry.Type.class);
    private final List<Summary.Problem> problems = new ArrayList<>();
    private long errors;
    private long warnings;
    private long bytes;

    synchronized void add(List<Entry> entries) {
        for (Entry entry : entries) {
            Entry.Type type = entry.type();
            byType.put(type, count(type) + 1);
            if (type == Entry.Type.FILE) {
                bytes += requireNonNull(entry.attributes()).size();
            }
            if (entry.error() != null) {
                errors++;
                note(Summary.Severity.ERROR, entry, entry.error());
            }
            if (entry.warning() != null) {
                warnings++;
                note(Summary.Severity.WARNING, entry, entry.warning());
            }
        }
    }

    synchronized long entries() {
        return byType.values().stream().mapToLong(Long::longValue).sum();
    }

    synchronized Summary summary(String artifactId) {
        return new Summary(
                count(Entry.Type.FILE),
                count(Entry.Type.DIRECTORY),
                count(Entry.Type.SYMLINK),
                count(Entry.Type.SPECIAL),
                errors,
                warnings,
                bytes,
                List.copyOf(problems),
                artifactId);
    }

    private long count(Entry.Type type) {
        return byType.getOrDefault(type, 0L);
    }

    private void note(Summary.Severity severity, Entry entry, String message) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(new Summary.Problem(severity, entry.path(), message));
        }
    }
}
