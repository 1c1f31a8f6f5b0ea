package air.files.restore;

import air.files.backups.Backups;
import air.files.backups.Change;
import air.files.changes.Diffs;
import air.files.changes.Target;
import air.files.changes.Transaction;
import air.files.disk.Location;
import air.files.disk.WorkingTree;
import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import air.spi.tools.Lock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code fs.restore}: puts files back as backups have them. That is a change too, with a backup of its own. */
public final class RestoreTool implements Tool<RestoreTool.Input> {
    public static final String NAME = "fs.restore";

    /**
     * See the tool's schema.
     *
     * @param asOf fixes the history, so that no backup made while permission is asked can add a path
     */
    public record Input(
            @Nullable String path,
            @Nullable String since,
            @Nullable String sessionId,
            @Nullable String asOf,
            boolean dryRun,
            boolean force) {}

    record Output(
            Status status,
            boolean dryRun,
            List<File> files,
            @Nullable String asOf,
            @Nullable String diffArtifactId,
            @Nullable Instant restoredAt) {}

    record File(String path, RestorePlan.Action action, RestorePlan.@Nullable Conflict conflict) {}

    enum Status {
        OK,
        CONFLICTS
    }

    @Override
    public Effects prepare(PrepareRequest<Input> request) {
        Input input = request.input();
        var tree = new WorkingTree(request);
        // If the backups cannot be read, the paths are unknown, and the call must end here.
        var plan = new RestorePlan(request, tree, input);
        if (!input.dryRun()
                && input.asOf() == null
                && new Backups(request, tree).newestCommit().isPresent()) {
            throw new AirException(
                    ErrorKinds.USAGE, "call " + NAME + " with dry_run first, and then with the as_of that it gives");
        }
        Effects effects = Effects.none();
        for (Location location : plan.locations()) {
            effects = effects.reading(location.file());
        }
        return input.dryRun() ? effects : withWrites(effects, plan, input.force());
    }

    private static Effects withWrites(Effects reads, RestorePlan plan, boolean force) {
        Effects effects = reads;
        List<Location> written;
        try {
            List<Change> changes = RestorePlan.changes(plan.steps(force));
            written = changes.stream().map(Change::location).toList();
            effects = effects.showing(Diffs.shown(changes));
        } catch (AirException unreadable) {
            written = plan.candidates(force);
        }
        for (Location location : written) {
            effects = Target.writing(effects, location);
        }
        return effects;
    }

    @Override
    public Object run(ToolRequest<Input> request) {
        Input input = request.input();
        if (!input.dryRun() && input.asOf() == null) {
            // There were no backups when this was permitted.
            return output(input, List.of(), null, null, null);
        }
        try (Lock lock = request.lockProject()) {
            var tree = new WorkingTree(request);
            var plan = new RestorePlan(request, tree, input);
            List<RestorePlan.Step> steps = plan.steps(input.force());
            List<Change> changes = RestorePlan.changes(steps);
            if (input.dryRun()) {
                byte[] diff = Diffs.of(changes).toArray();
                String diffId = request.artifacts()
                        .store("diff", "preview.diff", out -> out.write(diff))
                        .id();
                String asOf = Optional.ofNullable(input.asOf())
                        .or(new Backups(request, tree)::newestCommit)
                        .orElse(null);
                return output(input, steps, asOf, diffId, null);
            }
            Target.requireAmong(request.permitted(), changes);
            // A restore is no observation: the agent has not seen what it brings back.
            Transaction.Receipt receipt =
                    new Transaction(request, tree, NAME).commit(changes, plan.newFolders()::contains, List.of());
            return output(
                    input,
                    steps,
                    input.asOf(),
                    receipt.diffArtifactId(),
                    receipt.time().orElse(null));
        }
    }

    private static Output output(
            Input input,
            List<RestorePlan.Step> steps,
            @Nullable String asOf,
            @Nullable String diffId,
            @Nullable Instant time) {
        List<File> files = steps.stream()
                .map(step -> new File(step.change().location().name(), step.action(), step.conflict()))
                .toList();
        boolean conflicts = files.stream().anyMatch(file -> file.action() == RestorePlan.Action.CONFLICT);
        return new Output(conflicts ? Status.CONFLICTS : Status.OK, input.dryRun(), files, asOf, diffId, time);
    }
}
