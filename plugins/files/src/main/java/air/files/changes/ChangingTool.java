package air.files.changes;

import air.files.backups.Change;
import air.files.disk.Failure;
import air.files.disk.FileState;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.spi.PrepareRequest;
import air.spi.Surroundings;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.tools.Effects;
import air.spi.tools.Lock;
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

    /** What {@link #plan} reads besides its targets. */
    protected List<Location> sources(WorkingTree tree, I input) {
        return List.of();
    }

    /** Works out the changes in memory, or fails. */
    protected abstract List<Change> plan(WorkingTree tree, I input) throws IOException;

    @Override
    public Effects prepare(PrepareRequest<I> request) {
        var tree = new WorkingTree(request);
        Effects effects = Effects.none();
        for (Target target : targets(tree, request.input())) {
            effects = Target.writing(effects.reading(target.location().file()), target.location());
        }
        for (Location source : sources(tree, request.input())) {
            effects = effects.reading(source.file());
        }
        AirError error;
        try {
            return effects.showing(Diffs.shown(checkedChanges(request, tree, request.input())));
        } catch (AirException e) {
            error = e.error();
        } catch (IOException e) {
            error = AirError.of(ErrorKinds.TOOL, Failure.reasonOf(e));
        }
        // An error may tell of the files, and one about reading them goes away with permission.
        boolean certain = effects.reads().stream().allMatch(request::mayRead);
        return withDiffIfAny(certain ? effects.boundToFail(error) : effects, tree, request.input());
    }

    @Override
    public Object run(ToolRequest<I> request) throws IOException {
        try (Lock lock = request.lockProject()) {
            var tree = new WorkingTree(request);
            List<Change> changes = checkedChanges(request, tree, request.input());

            Target.requireAmong(request.permitted(), changes);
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

    private Effects withDiffIfAny(Effects effects, WorkingTree tree, I input) {
        try {
            return effects.showing(Diffs.shown(changes(tree, input)));
        } catch (AirException | IOException noPlan) {
            return effects;
        }
    }

    private List<Change> checkedChanges(Surroundings call, WorkingTree tree, I input) throws IOException {
        requireSeen(call, tree, input);
        List<Change> changes = changes(tree, input);
        changes.forEach(ChangingTool::requireWritable);
        Staging.requireRoom(changes);
        return changes;
    }

    private List<Change> changes(WorkingTree tree, I input) throws IOException {
        List<Change> changes = plan(tree, input).stream()
                .filter(change -> !change.changesNothing())
                .toList();
        changes.forEach(change -> FileState.requireWithinLimit(
                change.location().name(), change.after().content().size()));
        return changes;
    }

    private void requireSeen(Surroundings call, WorkingTree tree, I input) {
        List<String> objections = targets(tree, input).stream()
                .flatMap(target -> Observations.objection(call, target, tree.read(target.location())).stream())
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
