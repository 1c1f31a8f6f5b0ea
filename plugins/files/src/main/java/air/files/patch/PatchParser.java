package air.files.patch;

import air.files.disk.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a unified diff. Text around its files, such as a commit message, is passed over. */
final class PatchParser {
    private PatchParser() {}

    static List<FilePatch> parse(String patch) {
        var lines = new PatchLines(patch);
        var files = new ArrayList<FilePatch>();
        while (lines.hasNext()) {
            String line = lines.peek();
            if (line.startsWith(FileHeader.GIT) || lines.atFileNames(0)) {
                files.add(readFile(lines));
            } else if (line.startsWith("diff --cc ") || line.startsWith("diff --combined ")) {
                throw lines.malformed("the combined diff of a merge cannot be applied");
            } else if (line.startsWith("@@ -")) {
                throw lines.malformed("this hunk belongs to no file; it must follow another hunk,"
                        + " or the lines --- a/PATH and +++ b/PATH");
            } else {
                requireData(lines);
                lines.next();
            }
        }
        if (files.isEmpty()) {
            throw new Failure(
                    "nothing was changed: this is not a unified diff. Each file needs the lines --- a/PATH and"
                            + " +++ b/PATH, and then hunks that begin with @@ -START,COUNT +START,COUNT @@");
        }
        return files;
    }

    private static FilePatch readFile(PatchLines lines) {
        var header = new FileHeader(lines);
        requireData(lines);
        if (lines.peek().equals(BinaryHunk.MARK)) {
            lines.next();
            return header.with(List.of(), Optional.of(BinaryHunk.read(lines, header.oldBlob())));
        }
        var hunks = new ArrayList<Hunk>();
        while (lines.peek().startsWith("@@")) {
            hunks.add(new HunkReader(lines).read());
            while (lines.hasNext() && lines.peek().isEmpty()) {
                lines.next();
            }
        }
        return header.with(hunks, Optional.empty());
    }

    private static void requireData(PatchLines lines) {
        if (lines.peek().startsWith("Binary files ") && lines.peek().endsWith(" differ")) {
            throw lines.malformed("it lacks the data of a binary file; make the patch with `git diff --binary`");
        }
    }
}
