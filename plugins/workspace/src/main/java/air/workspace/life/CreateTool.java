package air.workspace.life;

import static java.util.Objects.requireNonNullElse;

import air.spi.PrepareRequest;
import air.spi.ReconcileRequest;
import air.spi.Request;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import air.spi.tools.Lock;
import air.workspace.files.Folder;
import air.workspace.git.Git;
import air.workspace.git.Repository;
import air.workspace.store.Checkout;
import air.workspace.store.Site;
import air.workspace.store.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a workspace. Its files are copied as the user has them rather than checked out, so line ends, uncommitted edits,
 * submodules and large files arrive alike, with no network.
 */
public final class CreateTool implements Tool<CreateTool.Input> {
    public static final String NAME = "workspace.create";

    public record Input(@Nullable String taskId, Workspace.@Nullable Strategy strategy) {}

    public record Output(
            String workspaceId,
            Path path,
            Workspace.Strategy strategy,
            @Nullable String baseRef,
            List<String> notes) {}

    record Created(
            String workspaceId,
            @Nullable String taskId,
            Path path,
            Workspace.Strategy strategy,
            @Nullable String baseRef) {}

    record Settings(boolean allowEmptySubmodules) {}

    @Override
    public Effects prepare(PrepareRequest<Input> request) {
        return request.input().strategy() == Workspace.Strategy.MAIN
                ? Effects.none()
                : Effects.none()
                        .running(Git.CHANGING)
                        .writing(request.projectRoot().resolve(".air/local/workspaces"));
    }

    @Override
    public Output run(ToolRequest<Input> request) throws IOException {
        String id = request.newId("ws");
        if (request.input().strategy() == Workspace.Strategy.MAIN) {
            List<String> notes = List.of("This is the project itself: edits take effect at once.");
            return announce(request, new Output(id, request.projectRoot(), Workspace.Strategy.MAIN, null, notes));
        }
        try (Lock lock = request.lockProject()) {
            Optional<Git> git = Repository.around(request.projectRoot())
                    .filter(repository -> Git.tracks(request, request.projectRoot()))
                    .map(repository -> Git.of(request, repository));
            Workspace.Strategy strategy = requireNonNullElse(
                    request.input().strategy(),
                    git.isPresent() ? Workspace.Strategy.WORKTREE : Workspace.Strategy.ISOLATED_COPY);
            requireReady(git, strategy);
            var top = new Folder(git.map(found -> found.repository().top()).orElse(request.projectRoot()));
            Inventory inventory = Inventory.of(request, top, git);
            if (!inventory.emptySubmodules.isEmpty()
                    && !request.config(Settings.class).allowEmptySubmodules()) {
                throw new AirException(
                        ErrorKinds.ENVIRONMENT,
                        "a workspace would have empty submodules, as your checkout has: "
                                + Checkout.few(inventory.emptySubmodules)
                                + ". Run `git submodule update --init --recursive`, or set workspace.allow_empty_submodules");
            }
            Site site = Site.of(request, id);
            request.events().emit(Workspace.CREATING, new Workspace.Named(id));
            try {
                request.reminders().hold(id);
                return announce(request, new Construction(request, site, top, inventory).build(strategy, git));
            } catch (IOException | RuntimeException e) {
                discard(
                        request,
                        id,
                        e instanceof AirException known
                                ? known.error()
                                : AirError.of(ErrorKinds.TOOL, String.valueOf(e.getMessage())));
                throw e;
            }
        }
    }

    /** Nobody has been told of the folder yet, so it holds nobody's work. */
    public static void reconcile(ReconcileRequest<Workspace.Named> request) throws IOException {
        try (Lock lock = request.lockProject()) {
            discard(
                    request,
                    request.payload().workspaceId(),
                    AirError.of(ErrorKinds.INTERRUPTED, "the process that made it died"));
        }
    }

    private static void discard(Request request, String id, AirError error) throws IOException {
        if (Workspace.find(request.tables(), id).isEmpty()) {
            Site.of(request, id).delete();
            request.reminders().clear(id);
        }
        request.events().emit(Workspace.NOT_CREATED, new Workspace.Failed(id, error));
    }

    private static Output announce(ToolRequest<Input> request, Output made) {
        request.events()
                .emit(
                        Workspace.CREATED,
                        new Created(
                                made.workspaceId(),
                                request.input().taskId(),
                                made.path(),
                                made.strategy(),
                                made.baseRef()));
        return made;
    }

    private static void requireReady(Optional<Git> git, Workspace.Strategy strategy) {
        if (git.isEmpty() && strategy == Workspace.Strategy.WORKTREE) {
            throw new AirException(
                    ErrorKinds.ENVIRONMENT,
                    "a worktree needs git, and a repository that has the project; use the strategy isolated_copy");
        }
        Optional<String> unfinished = git.flatMap(found -> found.repository().unfinished());
        if (unfinished.isPresent()) {
            throw new AirException(
                    ErrorKinds.ENVIRONMENT,
                    "the repository is in the middle of a " + unfinished.get() + "; finish or abort it first");
        }
    }
}
