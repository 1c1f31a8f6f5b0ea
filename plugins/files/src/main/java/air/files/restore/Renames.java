package air.files.restore;

import static java.util.stream.Collectors.groupingBy;

import air.files.backups.Backup;
import air.files.backups.Rename;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where some backups, taken together, moved files. */
final class Renames {
    /** A file that was renamed twice went from its first name to its last. */
    private final Map<String, String> destinations = new HashMap<>();

    Renames(List<Backup> newestFirst) {
        var origins = new LinkedHashMap<String, String>();
        for (int i = newestFirst.size() - 1; i >= 0; i--) {
            // The renames of one change happen at once, so files can trade names.
            List<Rename> renames = newestFirst.get(i).renames();
            var arrived = new LinkedHashMap<String, String>();
            renames.forEach(rename -> arrived.put(rename.to(), origins.getOrDefault(rename.from(), rename.from())));
            renames.forEach(rename -> origins.remove(rename.from()));
            origins.putAll(arrived);
        }
        origins.forEach((to, from) -> destinations.putIfAbsent(from, to));
    }

    /** The last name of the file that first stood at a path, if it was renamed. */
    Optional<String> destinationOf(String path) {
        return Optional.ofNullable(destinations.get(path)).filter(to -> !to.equals(path));
    }

    /** A change as far as it concerns some paths, and all others that its renames tie to them. */
    static Backup around(Backup backup, Collection<String> paths) {
        Map<String, List<Rename>> ties = backup.renames().stream()
                .flatMap(rename -> Stream.of(rename, rename.reversed()))
                .collect(groupingBy(Rename::from));
        var reached = new HashSet<String>();
        var waiting = new ArrayDeque<>(paths);
        while (!waiting.isEmpty()) {
            String path = waiting.remove();
            if (reached.add(path)) {
                ties.getOrDefault(path, List.of()).forEach(tie -> waiting.add(tie.to()));
            }
        }
        return backup.only(reached::contains);
    }
}
