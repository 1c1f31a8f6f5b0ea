package air.files.changes;

import air.files.backups.Change;
import air.files.backups.Version;
import air.files.disk.Bytes;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.git.QuotedNames;
import air.files.text.LineDiff;
import java.util.HashMap;
import java.util.List;

/** Writes changes as a diff in git's format. The same changes always give the same bytes. */
public final class Diffs {
    private static final String NO_FILE = "/dev/null";
    private static final int MOST_SHOWN_BYTES = 1 << 20;

    private final StringBuilder out = new StringBuilder();

    private Diffs() {}

    public static Bytes of(List<Change> changes) {
        var deleted = new HashMap<Location, Change>();
        changes.stream()
                .filter(change -> !change.after().exists())
                .forEach(change -> deleted.put(change.location(), change));
        var sources = new HashMap<Location, Change>();
        for (Change change : changes) {
            if (!change.before().exists()) {
                change.movedFrom().map(deleted::remove).ifPresent(source -> sources.put(change.location(), source));
            }
        }
        var diff = new Diffs();
        for (Change change : changes) {
            if (change.after().exists() || deleted.containsKey(change.location())) {
                Change source = sources.getOrDefault(change.location(), change);
                diff.append(
                        source.location().name(),
                        source.before(),
                        change.location().name(),
                        change.after());
            }
        }
        return new Bytes(diff.out.toString());
    }

    /** The diff as text of a size that an event can hold. It still differs whenever the changes do. */
    public static String shown(List<Change> changes) {
        Bytes diff = of(changes);
        if (diff.size() <= MOST_SHOWN_BYTES) {
            return diff.text();
        }
        return new Bytes(diff.raw().substring(0, MOST_SHOWN_BYTES)).text() + "\n[cut: the whole diff has " + diff.size()
                + " bytes and the SHA-256 " + diff.sha256() + "]\n";
    }

    private void append(String oldName, FileState before, String newName, FileState after) {
        if (before.exists() && after.exists() && before.isLink() != after.isLink()) {
            append(oldName, before, oldName, FileState.ABSENT);
            append(newName, FileState.ABSENT, newName, after);
            return;
        }
        String oldSide = QuotedNames.quote("a/" + oldName);
        String newSide = QuotedNames.quote("b/" + newName);
        line("diff --git " + oldSide + " " + newSide);
        boolean sameMode = appendModes(before, after);
        if (!oldName.equals(newName)) {
            line("rename from " + QuotedNames.quote(oldName));
            line("rename to " + QuotedNames.quote(newName));
        }
        String oldBlob = Version.of(before).blob();
        String newBlob = Version.of(after).blob();
        if (!oldBlob.equals(newBlob)) {
            line("index " + oldBlob + ".." + newBlob + (sameMode ? " " + modeOf(after) : ""));
            appendContent(
                    before.exists() ? oldSide : NO_FILE,
                    before.content(),
                    after.exists() ? newSide : NO_FILE,
                    after.content());
        }
    }

    /** Says whether there was nothing to tell. */
    private boolean appendModes(FileState before, FileState after) {
        if (!before.exists()) {
            line("new file mode " + modeOf(after));
        } else if (!after.exists()) {
            line("deleted file mode " + modeOf(before));
        } else if (before.gitMode() != after.gitMode()) {
            line("old mode " + modeOf(before));
            line("new mode " + modeOf(after));
        } else {
            return true;
        }
        return false;
    }

    private void appendContent(String oldSide, Bytes before, String newSide, Bytes after) {
        if (before.isBinary() || after.isBinary()) {
            line("Binary files " + oldSide + " and " + newSide + " differ");
        } else if (!before.equals(after)) {
            // The tab ends a name with spaces, for readers that expect a time after it.
            line("--- " + oldSide + (oldSide.contains(" ") ? "\t" : ""));
            line("+++ " + newSide + (newSide.contains(" ") ? "\t" : ""));
            out.append(LineDiff.between(before, after).raw());
        }
    }

    private static String modeOf(FileState state) {
        return Integer.toOctalString(state.gitMode());
    }

    private void line(String text) {
        out.append(Bytes.utf8(text).raw()).append('\n');
    }
}
