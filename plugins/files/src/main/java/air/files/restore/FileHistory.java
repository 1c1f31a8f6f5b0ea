package air.files.restore;

import air.files.backups.Backup;
import air.files.backups.Version;
import java.util.List;
import java.util.TreeMap;

/**
 * What some backups did to one file, taken together.
 *
 * @param original what was there before the first of them
 * @param latest what the last of them left
 * @param holdsOthersWork whether someone else changed the file between two of them
 */
record FileHistory(String path, Version original, Version latest, boolean holdsOthersWork) {
    /** One for each file, by path. */
    static List<FileHistory> of(List<Backup> newestFirst) {
        var histories = new TreeMap<String, FileHistory>();
        for (int i = newestFirst.size() - 1; i >= 0; i--) {
            for (Backup.Entry file : newestFirst.get(i).files()) {
                histories.merge(
                        file.path(),
                        new FileHistory(file.path(), file.before(), file.after(), false),
                        FileHistory::then);
            }
        }
        return List.copyOf(histories.values());
    }

    /** Whether the backups left the file as they found it, so that there is nothing of theirs to undo. */
    boolean cancelsOut() {
        return latest.equals(original);
    }

    private FileHistory then(FileHistory next) {
        // Where the file was back at its original, nobody's work was left in it.
        boolean clean = next.original.equals(original) || next.latest.equals(original);
        return new FileHistory(
                path, original, next.latest, !clean && (holdsOthersWork || !next.original.equals(latest)));
    }
}
