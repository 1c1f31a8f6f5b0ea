package air.files.backups;

import air.files.disk.Location;
import air.files.git.QuotedNames;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The record of one change, which is the message of its commit. Paths are {@link Location#key() keys}.
 *
 * @param owner the id of the Air home that made it
 * @param workingRoot the tree in which the change was made
 * @param newFolders the folders that the change had to make
 * @param rollsBack the commit of a change that broke off, if this one only says which of its files were put back
 */
public record Backup(
        String owner,
        String session,
        Instant time,
        String workingRoot,
        List<Entry> files,
        List<Rename> renames,
        List<String> newFolders,
        Optional<String> rollsBack) {
    private static final String FORMAT = "1";
    private static final Pattern FIELD = Pattern.compile("(?md)^([A-Z][\\w-]*): (.*)$");
    private static final Pattern ENTRY =
            Pattern.compile("(?s)([0-7]{6}) ([0-9a-f]{40}) ([0-7]{6}) ([0-9a-f]{40}) (.+)");

    /** One changed file. */
    public record Entry(String path, Version before, Version after) {
        Entry reversed() {
            return new Entry(path, /* before= */ after, /* after= */ before);
        }

        private String format() {
            return "%06o %s %06o %s %s".formatted(before.mode(), before.blob(), after.mode(), after.blob(), path);
        }

        private static Entry parse(String text) throws IOException {
            Matcher entry = ENTRY.matcher(text);
            if (!entry.matches()) {
                throw new IOException("a commit has a malformed File line");
            }
            return new Entry(
                    entry.group(5),
                    new Version(Integer.parseInt(entry.group(1), 8), entry.group(2)),
                    new Version(Integer.parseInt(entry.group(3), 8), entry.group(4)));
        }
    }

    String toMessage(String cause) {
        String subject = files.size() == 1 ? QuotedNames.quote(files.get(0).path()) : files.size() + " files";
        var message = new StringBuilder(cause + " " + subject + "\n\n");
        BiConsumer<String, String> field =
                (name, value) -> message.append(name + ": " + QuotedNames.quote(value) + "\n");
        field.accept("Format", FORMAT);
        field.accept("Owner", owner);
        field.accept("Session", session);
        field.accept("Time", time.toString());
        field.accept("Working-Root", workingRoot);
        rollsBack.ifPresent(commit -> field.accept("Rolls-Back", commit));
        newFolders.forEach(folder -> field.accept("New-Folder", folder));
        files.forEach(file -> field.accept("File", file.format()));
        for (Rename rename : renames) {
            field.accept("Renamed-From", rename.from());
            field.accept("Renamed-To", rename.to());
        }
        return message.toString();
    }

    static Backup parse(String message) throws IOException {
        var fields = new Fields(FIELD.matcher(message).results().toList());
        if (!fields.one("Format").equals(FORMAT)) {
            throw new IOException("a later release of Air wrote a commit of format " + fields.one("Format"));
        }
        var files = new ArrayList<Entry>();
        for (String file : fields.all("File")) {
            files.add(Entry.parse(file));
        }
        try {
            return new Backup(
                    fields.one("Owner"),
                    fields.one("Session"),
                    Instant.parse(fields.one("Time")),
                    fields.one("Working-Root"),
                    files,
                    fields.renames(),
                    fields.all("New-Folder"),
                    fields.all("Rolls-Back").stream().findFirst());
        } catch (DateTimeParseException e) {
            throw new IOException("a commit has a malformed Time line", e);
        }
    }

    /** The same change, as far as it concerns some of its files. */
    public Backup only(Predicate<String> path) {
        List<Entry> kept = files.stream().filter(file -> path.test(file.path())).toList();
        return new Backup(
                owner,
                session,
                time,
                workingRoot,
                kept,
                renames.stream()
                        .filter(rename -> path.test(rename.from()) && path.test(rename.to()))
                        .toList(),
                newFolders,
                rollsBack);
    }

    private record Fields(List<MatchResult> lines) {
        List<String> all(String name) {
            return lines.stream()
                    .filter(line -> line.group(1).equals(name))
                    .map(line -> QuotedNames.unquote(line.group(2)))
                    .toList();
        }

        List<Rename> renames() throws IOException {
            List<String> from = all("Renamed-From");
            List<String> to = all("Renamed-To");
            if (from.size() != to.size()) {
                throw new IOException("a commit has half of a rename");
            }
            return IntStream.range(0, from.size())
                    .mapToObj(i -> new Rename(from.get(i), to.get(i)))
                    .toList();
        }

        String one(String name) throws IOException {
            return all(name).stream()
                    .findFirst()
                    .orElseThrow(() -> new IOException("a commit has no " + name + " line"));
        }
    }
}
