package air.workspace.merge;

import air.spi.ReconcileRequest;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Lock;
import air.workspace.files.Change;
import air.workspace.files.Diff;
import air.workspace.store.Checkout;
import air.workspace.store.Site;
import air.workspace.store.Workspace;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies a journal to the project whole or not at all: intent, effect, outcome. The caller holds the project's lock. */
public enum Transfer {
    MERGE(Workspace.MERGING, Workspace.MERGED, Workspace.NOT_MERGED),
    UNDO(Workspace.UNDOING, Workspace.UNDONE, Workspace.NOT_UNDONE);

    private final String started;
    private final String completed;
    private final String failed;

    Transfer(String started, String completed, String failed) {
        this.started = started;
        this.completed = completed;
        this.failed = failed;
    }

    record Completed(
            String workspaceId,
            @Nullable String taskId,
            @Nullable String mergedRef,
            @Nullable String diffArtifactId) {}

    public static void reconcile(ReconcileRequest<Workspace.Named> request) throws IOException {
        try (Lock lock = request.lockProject()) {
            settled(request, request.payload().workspaceId());
        }
    }

    /** A workspace, after ending what a dead process has left of a transfer. With the lock held, no live one has any. */
    public static Workspace settled(Request request, String id) throws IOException {
        Workspace workspace = Workspace.require(request, id);
        for (Transfer transfer : values()) {
            if (workspace.awaits(transfer.started)) {
                request.warn(transfer.settle(request, workspace));
                return Workspace.require(request, id);
            }
        }
        return workspace;
    }

    /** Once this returns the change stands, and {@link #complete} is all that is left. */
    void apply(Request request, Workspace workspace, Object intent) throws IOException {
        request.events().emit(started, intent);
        try {
            journalOf(Site.of(request, workspace.id()))
                    .apply(Checkout.of(request, workspace.id()).project(), request.cancellation());
        } catch (IOException | RuntimeException e) {
            // A cancellation interrupts the thread, which would stop the files from being put back.
            Thread.interrupted();
            String kind = request.cancellation().isCancelled() ? ErrorKinds.CANCELLED : ErrorKinds.TOOL;
            String reason = e instanceof AccessDeniedException
                    ? e.getMessage() + " may not be written"
                    : String.valueOf(e.getMessage());
            throw new AirException(kind, rollBack(request, workspace, kind, reason), e);
        }
    }

    /** Records the outcome, and gives the id of its diff. */
    Optional<String> complete(Request request, Workspace workspace, @Nullable String mergedRef) throws IOException {
        Thread.interrupted();
        Site site = Site.of(request, workspace.id());
        List<Change> changes = journalOf(site).changes();
        String diff = changes.isEmpty()
                ? null
                : request.artifacts()
                        .store("diff", workspace.id() + ".diff", Diff.of(changes, name -> true)::writeTo)
                        .id();
        workspace.record(request, completed, new Completed(workspace.id(), workspace.taskId(), mergedRef, diff));
        if (this == UNDO) {
            Journal.ofMerge(site).folder().delete();
        }
        return Optional.ofNullable(diff);
    }

    private String settle(Request request, Workspace workspace) throws IOException {
        if (!journalOf(Site.of(request, workspace.id())).isApplied()) {
            return rollBack(request, workspace, ErrorKinds.INTERRUPTED, "its process died");
        }
        complete(request, workspace, null);
        boolean commits = this == MERGE && workspace.fact(started, "strategy").equals(Optional.of("fast_forward"));
        return subject(workspace) + " had reached all its files when its process died, and stands"
                + (commits ? "; `git status` shows whether they were committed" : "");
    }

    private String rollBack(Request request, Workspace workspace, String kind, String reason) throws IOException {
        Site site = Site.of(request, workspace.id());
        Optional<Checkout> checkout = site.origin().map(origin -> new Checkout(site, origin));
        List<String> edited = checkout.isPresent()
                ? checkout.get().shown(journalOf(site).rollBack(checkout.get().project()))
                : List.of();
        String outcome = subject(workspace) + " was taken back: " + reason
                + (edited.isEmpty() ? "" : ". Edited since, and left as they are: " + Checkout.few(edited));
        workspace.record(request, failed, new Workspace.Failed(workspace.id(), AirError.of(kind, outcome)));
        return outcome;
    }

    private String subject(Workspace workspace) {
        return (this == MERGE ? "the merge of " : "the undoing of ") + workspace.id();
    }

    private Journal journalOf(Site site) {
        return this == MERGE ? Journal.ofMerge(site) : Journal.ofUndo(site);
    }
}
