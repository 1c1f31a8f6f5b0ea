package air.files.edit;

import static java.util.stream.Collectors.joining;

import air.files.backups.Change;
import air.files.changes.ChangingTool;
import air.files.changes.Target;
import air.files.disk.Bytes;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.files.text.Conventions;
import air.files.text.NearMiss;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code fs.edit}: splices bytes at an exact match. */
public final class EditTool extends ChangingTool<EditTool.Input> {
    public static final String NAME = "fs.edit";

    private static final int MOST_NAMED_MATCHES = 10;

    /** See the tool's schema. */
    public record Input(
            String path,
            String oldString,
            String newString,
            boolean replaceAll,
            @Nullable String expectedExistingSha256) {}

    public EditTool() {
        super(NAME);
    }

    @Override
    protected List<Target> targets(WorkingTree tree, Input input) {
        return List.of(Target.of(tree.follow(input.path()), input.expectedExistingSha256()));
    }

    @Override
    protected List<Change> plan(WorkingTree tree, Input input) throws IOException {
        Location location = tree.follow(input.path());
        tree.requireOpenable(location);
        FileState before = tree.read(location);
        Conventions conventions = Conventions.of(before.content());
        String body = conventions.body(before.content());
        String old = conventions.adapt(Bytes.utf8(input.oldString()));
        String replacement = conventions.adapt(Bytes.utf8(input.newString()));
        if (old.isEmpty()) {
            throw new Failure("old_string is empty; give the text to replace, or use fs.write for a whole file");
        }
        if (old.equals(replacement)) {
            throw new Failure("old_string and new_string are the same, so there is nothing to change");
        }
        if (!body.contains(old)) {
            throw new Failure("old_string is not in " + location.name() + ". " + NearMiss.ofText(body, old));
        }
        if (!input.replaceAll()) {
            requireUnique(location, body, old);
        }
        long growth = matches(body, old, old.length()).count() * (replacement.length() - old.length());
        FileState.requireWithinLimit(location.name(), body.length() + growth);
        return List.of(new Change(location, before, before.with(conventions.file(body.replace(old, replacement)))));
    }

    /** Matches that overlap are ambiguous too. */
    private static void requireUnique(Location location, String body, String old) {
        int[] starts = matches(body, old, 1).limit(MOST_NAMED_MATCHES + 1).toArray();
        if (starts.length > 1) {
            String lines = IntStream.of(starts)
                    .limit(MOST_NAMED_MATCHES)
                    .mapToObj(start -> Long.toString(
                            1 + body.chars().limit(start).filter(c -> c == '\n').count()))
                    .collect(joining(", "));
            String count = starts.length > MOST_NAMED_MATCHES ? "more than " + MOST_NAMED_MATCHES : "" + starts.length;
            throw new Failure(
                    "old_string occurs %s times in %s, at lines %s. Add text to make it unique, or set replace_all"
                            .formatted(count, location.name(), lines));
        }
    }

    private static IntStream matches(String body, String old, int step) {
        return IntStream.iterate(body.indexOf(old), at -> at >= 0, at -> body.indexOf(old, at + step));
    }
}
