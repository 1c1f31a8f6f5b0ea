package air.files.patch;

import air.files.disk.FileState;
import air.files.git.QuotedNames;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The part of a patch for one file.
 *
 * @param oldPath the same as the new path, unless the file is renamed or copied
 * @param mode git's mode for the file, whichever header names one
 * @param setsMode whether that is the mode to give it
 */
record FilePatch(
        Kind kind,
        String oldPath,
        String newPath,
        OptionalInt mode,
        boolean setsMode,
        List<Hunk> hunks,
        Optional<BinaryHunk> binary) {
    enum Kind {
        CREATE,
        DELETE,
        MODIFY,
        RENAME,
        COPY
    }

    boolean isAboutLink() {
        return mode.equals(OptionalInt.of(FileState.LINK));
    }

    /** {@code diff -N} marks a new file only by a hunk that starts from nothing. */
    boolean startsFromNothing() {
        return hunks.size() == 1
                && hunks.get(0).oldStart() == 0
                && hunks.get(0).oldLines().isEmpty();
    }

    /** The lines that must come before its hunks for them to be a patch. */
    String header() {
        return "--- " + (kind == Kind.CREATE ? FileHeader.NO_FILE : QuotedNames.quote("a/" + oldPath)) + "\n+++ "
                + (kind == Kind.DELETE ? FileHeader.NO_FILE : QuotedNames.quote("b/" + newPath)) + "\n";
    }
}
