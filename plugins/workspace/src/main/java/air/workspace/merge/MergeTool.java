package air.workspace.merge;

import air.spi.PrepareRequest;
import air.spi.Surroundings;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import air.spi.tools.Lock;
import air.workspace.files.Change;
import air.workspace.git.Git;
import air.workspace.store.Checkout;
import air.workspace.store.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Brings a workspace's work into the project. */
public final class MergeTool implements Tool<MergeTool.Input> {
    public static final String NAME = "workspace.merge";

    public enum Strategy {
        FAST_FORWARD,
        PATCH_APPLY,
        MANUAL_MERGE,
        COPY_BACK
    }

    public record Input(
            String workspaceId,
            @Nullable Strategy strategy,
            boolean overwrite,
            List<String> allowedPaths,
            List<String> deniedPaths) {
        Scope scope() {
            return Scope.of(allowedPaths, deniedPaths);
        }
    }

    /** Git cannot be asked yet, so new files that it ignores are declared too. */
    @Override
    public Effects prepare(PrepareRequest<Input> request) throws IOException {
        Workspace workspace = Workspace.require(request, request.input().workspaceId());
        if (workspace.isMain()) {
            return Effects.none();
        }
        if (workspace.isMerged()) {
            return Effects.none().running(Git.LOOKING);
        }
        Checkout checkout = Checkout.of(request, workspace.id());
        Scope scope = request.input().scope();
        List<Change> changes = checkout.changesAndIgnored().stream()
                .filter(change -> scope.admits(checkout.shown(change.name())))
                .toList();
        return writing(request, checkout, changes)
                .running(request.input().strategy() == Strategy.FAST_FORWARD ? Git.CHANGING : Git.LOOKING);
    }

    @Override
    public MergeResult run(ToolRequest<Input> request) throws IOException {
        try (Lock lock = request.lockProject()) {
            Workspace workspace = Transfer.settled(request, request.input().workspaceId());
            if (workspace.isMerged()) {
                return EarlierMerge.of(request, workspace);
            }
            if (workspace.isMain()) {
                workspace.record(
                        request,
                        Workspace.MERGED,
                        new Transfer.Completed(workspace.id(), workspace.taskId(), null, null));
                return MergeResult.merged(
                        List.of(), Optional.empty(), "The work of " + workspace.id() + " is in the project already.");
            }
            return new Merge(request, workspace, Checkout.of(request, workspace.id())).run();
        }
    }

    static Effects writing(Surroundings call, Checkout checkout, List<Change> changes) throws IOException {
        Effects effects = Effects.none().showing(checkout.preview(call, changes));
        for (Change change : changes) {
            effects = effects.writing(checkout.inProject(change.name()));
        }
        return effects;
    }

    static void requirePermitted(ToolRequest<?> request, Checkout checkout, List<Change> changes) {
        Set<Path> permitted = Set.copyOf(request.permitted().writes());
        List<Path> others = Change.namesOf(changes).stream()
                .filter(name -> !permitted.contains(checkout.inProject(name)))
                .toList();
        if (!others.isEmpty()) {
            throw new AirException(
                    ErrorKinds.TOOL,
                    "changed after permission was decided: " + Checkout.few(checkout.shown(others))
                            + ". Nothing was merged; try again");
        }
    }
}
