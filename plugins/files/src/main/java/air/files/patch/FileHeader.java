package air.files.patch;

import static java.util.Objects.requireNonNullElse;

import air.files.git.QuotedNames;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the lines before a file's hunks say, in git's format or in plain diff's. */
final class FileHeader {
    static final String GIT = "diff --git ";
    static final String NO_FILE = "/dev/null";

    private static final Pattern FIELD = Pattern.compile("(?s)(old mode|new mode|new file mode|deleted file mode"
            + "|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index) (.*)");
    private static final Pattern INDEX = Pattern.compile("([0-9a-f]+)\\.\\.[0-9a-f]+(?: ([0-7]+))?");
    private static final Pattern EPOCH = Pattern.compile("\t(1970-01-01|1969-12-31) ");
    private static final Pattern PREFIX = Pattern.compile("^[^/]+/");

    private final PatchLines lines;
    private final int start;
    private FilePatch.Kind kind = FilePatch.Kind.MODIFY;
    private @Nullable String oldPath;
    private @Nullable String newPath;
    private OptionalInt mode = OptionalInt.empty();
    private boolean setsMode;
    private String oldBlob = "";

    /** Reads from a {@code diff --git} line or a {@code ---} line. */
    FileHeader(PatchLines lines) {
        this.lines = lines;
        this.start = lines.number();
        if (lines.peek().startsWith(GIT)) {
            readGitNames(lines.next().substring(GIT.length()));
            for (Matcher field = FIELD.matcher(lines.peek()); field.matches(); field.reset(lines.peek())) {
                readField(field.group(1), field.group(2));
                lines.next();
            }
        }
        if (lines.peek().startsWith("--- ") && lines.peek(1).startsWith("+++ ")) {
            readNames(lines.next().substring(4), lines.next().substring(4));
        }
    }

    String oldBlob() {
        return oldBlob;
    }

    FilePatch with(List<Hunk> hunks, Optional<BinaryHunk> binary) {
        if (oldPath == null || newPath == null || oldPath.isEmpty() || newPath.isEmpty()) {
            throw lines.malformed(start, "the header names no file; write --- a/PATH and +++ b/PATH");
        }
        if (kind == FilePatch.Kind.MODIFY && hunks.isEmpty() && binary.isEmpty() && !setsMode) {
            throw lines.malformed("a hunk for " + newPath + " must begin here, with @@ -START,COUNT +START,COUNT @@");
        }
        return new FilePatch(kind, oldPath, newPath, mode, setsMode, hunks, binary);
    }

    /** Names may hold spaces, so they can only be told apart if they agree. If they do not, later lines give them. */
    private void readGitNames(String both) {
        for (int space = both.indexOf(' '); space >= 0 && newPath == null; space = both.indexOf(' ', space + 1)) {
            commonPath(QuotedNames.unquote(both.substring(0, space)), QuotedNames.unquote(both.substring(space + 1)))
                    .ifPresent(this::setPath);
        }
    }

    private void readField(String name, String value) {
        switch (name) {
            case "new mode" -> setMode(value, true);
            case "new file mode" -> {
                kind = FilePatch.Kind.CREATE;
                setMode(value, true);
            }
            case "deleted file mode" -> {
                kind = FilePatch.Kind.DELETE;
                setMode(value, false);
            }
            case "rename from", "copy from" -> {
                kind = name.startsWith("rename") ? FilePatch.Kind.RENAME : FilePatch.Kind.COPY;
                oldPath = QuotedNames.unquote(value);
            }
            case "rename to", "copy to" -> newPath = QuotedNames.unquote(value);
            case "index" -> readIndex(INDEX.matcher(value));
            default -> {}
        }
    }

    private void readIndex(Matcher index) {
        if (index.matches()) {
            oldBlob = index.group(1);
            if (index.group(2) != null && mode.isEmpty()) {
                setMode(index.group(2), false);
            }
        }
    }

    private void setMode(String octal, boolean sets) {
        if (!octal.strip().matches("100[0-7]{3}|120000")) {
            throw lines.malformed(
                    octal.startsWith("160000")
                            ? "a submodule's commit cannot be patched; leave this part out and use git for it"
                            : octal + " is not the mode of a file or a link");
        }
        mode = OptionalInt.of(Integer.parseInt(octal.strip(), 8));
        setsMode = sets;
    }

    private void readNames(String oldSide, String newSide) {
        String oldName = nameOf(oldSide);
        String newName = nameOf(newSide);
        if (kind == FilePatch.Kind.RENAME || kind == FilePatch.Kind.COPY) {
            return;
        }
        if (oldName.equals(NO_FILE) && newName.equals(NO_FILE)) {
            throw lines.malformed(start, "both names are " + NO_FILE);
        }
        if (oldName.equals(NO_FILE) || EPOCH.matcher(oldSide).find()) {
            kind = FilePatch.Kind.CREATE;
        } else if (newName.equals(NO_FILE) || EPOCH.matcher(newSide).find()) {
            kind = FilePatch.Kind.DELETE;
        }
        if (oldName.equals(NO_FILE) || newName.equals(NO_FILE)) {
            String name = oldName.equals(NO_FILE) ? newName : oldName;
            setPath(requireNonNullElse(newPath, name.replaceFirst("^[ab]/", "")));
        } else if (oldName.startsWith("a/")
                && newName.startsWith("b/")
                && commonPath(oldName, newName).isEmpty()) {
            throw lines.malformed(
                    start,
                    "the two names differ. To rename, begin with the lines"
                            + " `diff --git a/OLD b/NEW`, `rename from OLD` and `rename to NEW`");
        } else {
            setPath(commonPath(oldName, newName).orElse(newName));
        }
    }

    private void setPath(String path) {
        oldPath = path;
        newPath = path;
    }

    /** The path that two names share, less a first folder that differs, such as a/ and b/. */
    private static Optional<String> commonPath(String oldName, String newName) {
        if (oldName.equals(newName)) {
            return Optional.of(newName);
        }
        String path = PREFIX.matcher(newName).replaceFirst("");
        return Optional.of(path).filter(PREFIX.matcher(oldName).replaceFirst("")::equals);
    }

    private static String nameOf(String side) {
        return QuotedNames.unquote(side.split("\t", -1)[0]);
    }
}
