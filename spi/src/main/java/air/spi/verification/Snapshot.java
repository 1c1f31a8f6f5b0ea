package air.spi.verification;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.Stream;

/** The content of the working root at one moment: the files that git does not ignore, less build folders. */
public interface Snapshot {

    /** Equal exactly for equal content. Evidence of a verification names it. */
    String fingerprint();

    /** For each file, by its path under the root, a text that changes with its content. */
    SortedMap<String, String> hashes();

    /** The paths that were added, changed or removed between two sets of {@link #hashes}, sorted. */
    static List<String> differences(Map<String, String> one, Map<String, String> other) {
        return Stream.concat(one.keySet().stream(), other.keySet().stream())
                .filter(path -> !Objects.equals(one.get(path), other.get(path)))
                .distinct()
                .sorted()
                .toList();
    }
}
