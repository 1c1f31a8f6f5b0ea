package air.files.edit;

import air.files.backups.Change;
import air.files.changes.ChangingTool;
import air.files.changes.Target;
import air.files.disk.Bytes;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.files.text.Conventions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code fs.write}: creates a file, or replaces its content. */
public final class WriteTool extends ChangingTool<WriteTool.Input> {
    public static final String NAME = "fs.write";

    /** See the tool's schema. */
    public record Input(
            String path, String content, @Nullable String expectedExistingSha256) {}

    public WriteTool() {
        super(NAME);
    }

    @Override
    protected List<Target> targets(WorkingTree tree, Input input) {
        return List.of(Target.of(tree.follow(input.path()), input.expectedExistingSha256()));
    }

    @Override
    protected List<Change> plan(WorkingTree tree, Input input) {
        if (input.path().endsWith("/")) {
            throw new Failure(input.path() + " names a folder; write a file in it, and it is made for you");
        }
        Location location = tree.follow(input.path());
        FileState before = tree.read(location);
        Conventions conventions = Conventions.of(before.content());
        Bytes content = conventions.file(conventions.adapt(Bytes.utf8(input.content())));
        return List.of(new Change(location, before, before.exists() ? before.with(content) : tree.newFile(content)));
    }
}
