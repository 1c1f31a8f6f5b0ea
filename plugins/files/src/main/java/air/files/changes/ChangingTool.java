package air.files.changes;

import air.files.backups.Change;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.WorkingTree;
import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.events.NewEvent;
import air.spi.tools.Effects;
import air.spi.tools.ProjectLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A tool that changes files which its caller has seen. The same plan gives the preview and the change. */
public abstract class ChangingTool<I> implements Tool<I> {
    private static final int MOST_OBJECTIONS = 20;

    private final String name;

    record Output(List<String> changedFiles, String diffArtifactId, Map<String, String> sha256ByPath) {}

    protected ChangingTool(String name) {
        this.name = name;
    }

    /** All that {@link #plan} could change, found without opening a file. */
    protected abstract List<Target> targets(WorkingTree tree, I input);

    /** Works out the changes in memory, or fails. */
    protected abstract List<Change> plan(WorkingTree tree, I input) throws IOException;

    @Override
    public Effects prepare(PrepareRequest<I> request) {
        var tree = new WorkingTree(request);
        Effects effects = Effects.none();
        for (Target target : targets(tree, request.input())) {
            effects = Target.declare(effects, target.location());
        }
        try {
            return effects.showing(Diffs.shown(changes(tree, request.input())));
        } catch (AirException | IOException doomed) {
            // The run fails alike, where that is recorded and may tell of the files' content.
            return effects;
        }
    }

    @Override
    public Object run(ToolRequest<I> request) throws IOException {
        try (ProjectLock lock = request.lockProject()) {
            var tree = new WorkingTree(request);
            requireSeen(request, tree);
            List<Change> changes = changes(tree, request.input());
            changes.forEach(ChangingTool::requireWritable);

            var hashes = new TreeMap<String, String>();
            var observations = new ArrayList<NewEvent>();
            for (Change change : changes) {
                if (change.after().exists() && !change.after().isLink()) {
                    String sha256 = change.after().content().sha256();
                    hashes.put(change.location().name(), sha256);
                    observations.add(Observations.of(request, change.location(), sha256));
                }
            }
            Path root = tree.root().file();
            Transaction.Receipt receipt = new Transaction(request, tree, name)
                    .commit(changes, folder -> folder.startsWith(root) && !folder.equals(root), observations);
            return new Output(
                    changes.stream().map(change -> change.location().name()).toList(),
                    receipt.diffArtifactId(),
                    hashes);
        }
    }

    private List<Change> changes(WorkingTree tree, I input) throws IOException {
        List<Change> changes = plan(tree, input).stream()
                .filter(change -> !change.changesNothing())
                .toList();
        changes.forEach(change -> FileState.requireWithinLimit(
                change.location().name(), change.after().content().size()));
        return changes;
    }

    private void requireSeen(ToolRequest<I> request, WorkingTree tree) {
        List<String> objections = targets(tree, request.input()).stream()
                .flatMap(target -> Observations.objection(request, target, tree.read(target.location())).stream())
                .distinct()
                .limit(MOST_OBJECTIONS)
                .toList();
        if (!objections.isEmpty()) {
            throw new Failure(String.join("\n", objections));
        }
    }

    /** Renaming over a file needs no right to it, so its write protection would go unnoticed. */
    private static void requireWritable(Change change) {
        if (change.before().exists()
                && !change.before().isLink()
                && !Files.isWritable(change.location().file())) {
            throw new Failure(change.location().name() + " is write-protected");
        }
    }
}
