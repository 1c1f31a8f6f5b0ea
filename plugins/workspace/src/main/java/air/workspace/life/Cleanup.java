package air.workspace.life;

import air.spi.ReconcileRequest;
import air.spi.Request;
import air.spi.artifacts.Artifact;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Lock;
import air.workspace.store.Checkout;
import air.workspace.store.Site;
import air.workspace.store.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Removes a workspace's files, after saving its work. */
public final class Cleanup {
    private Cleanup() {}

    /**
     * The payload of the intent.
     *
     * @param recovery how to get back what was saved, a sentence each
     */
    public record Started(
            String workspaceId,
            String reason,
            List<String> savedRefs,
            @Nullable String savedArtifactId,
            List<String> recovery) {}

    private record Cleaned(String workspaceId, String reason) {}

    /** The caller holds the project's lock. */
    static Started run(Request request, Workspace workspace) throws IOException {
        Site site = Site.of(request, workspace.id());
        requireNoneInside(site);
        var salvage = new Salvage(request, site);
        List<String> refs = salvage.commits();
        Optional<Artifact> archive = salvage.files(workspace.isMerged());
        var recovery = new ArrayList<String>();
        refs.forEach(ref -> recovery.add("Its commits are saved: git branch NAME " + ref));
        archive.ifPresent(saved -> recovery.add("Its files are saved: unzip -d FOLDER '"
                + saved.file().toString().replace("'", "'\\''") + "'"));
        String reason = workspace.isDue(request.clock()) || workspace.isMerged()
                ? request.json().write(workspace.status()).asText()
                : "manual";
        var intent = new Started(
                workspace.id(), reason, refs, archive.map(Artifact::id).orElse(null), recovery);
        request.events().emit(Workspace.CLEANING, intent);
        try {
            if (site.tree().exists()) {
                // In one step, so that a crash leaves all of the tree or none of it.
                Files.move(
                        site.tree().root(),
                        site.scratch("removed").root().resolve("tree"),
                        StandardCopyOption.ATOMIC_MOVE);
            }
            finish(request, intent);
        } catch (IOException e) {
            workspace.record(
                    request,
                    Workspace.NOT_CLEANED,
                    new Workspace.Failed(workspace.id(), AirError.of(ErrorKinds.TOOL, String.valueOf(e.getMessage()))));
            throw e;
        }
        return intent;
    }

    /** A tree that is still in its place may have been worked in since, so its clean-up starts over. */
    public static void reconcile(ReconcileRequest<Started> request) throws IOException {
        Started intent = request.payload();
        try (Lock lock = request.lockProject()) {
            Workspace workspace = Workspace.require(request, intent.workspaceId());
            if (Site.of(request, workspace.id()).tree().exists()) {
                workspace.record(
                        request,
                        Workspace.NOT_CLEANED,
                        new Workspace.Failed(
                                workspace.id(),
                                AirError.of(ErrorKinds.INTERRUPTED, "the process that cleaned it died")));
            } else if (workspace.status() != Workspace.Status.CLEANED) {
                finish(request, intent);
                intent.recovery().forEach(way -> request.warn("cleaned the workspace " + workspace.id() + ". " + way));
            }
        }
    }

    /** Air takes a workspace for a project when it is run there, and nothing of {@code .air/local} is saved. */
    private static void requireNoneInside(Site site) throws IOException {
        Optional<Path> root = site.origin().map(origin -> new Checkout(site, origin).workingRoot());
        if (root.isPresent() && site.tree().exists() && !Site.all(root.get()).isEmpty()) {
            throw new AirException(
                    ErrorKinds.TOOL,
                    site.id() + " has workspaces of its own; merge or abandon them in " + root.get()
                            + ", and clean them with `air workspace gc ID`");
        }
    }

    private static void finish(Request request, Started intent) throws IOException {
        Site.of(request, intent.workspaceId()).delete();
        Workspace.require(request, intent.workspaceId())
                .record(request, Workspace.CLEANED, new Cleaned(intent.workspaceId(), intent.reason()));
    }
}
