package air.workspace.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.Request;
import air.spi.artifacts.Artifact;
import air.workspace.files.Change;
import air.workspace.files.Diff;
import air.workspace.files.TextMerge;
import air.workspace.files.Version;
import air.workspace.store.Checkout;
import air.workspace.store.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reports a workspace's conflicts, and lets a person resolve them there. */
record Conflicts(Checkout checkout, Combiner combiner) {

    static boolean isUnresolved(Change change) throws IOException {
        return TextMerge.hasMarkers(change.after()) && !TextMerge.hasMarkers(change.before());
    }

    /** An artifact with what each side did. */
    Artifact report(Request request, List<Plan.Clash> clashes) throws IOException {
        var ours = new ArrayList<Change>();
        var theirs = new ArrayList<Change>();
        for (Plan.Clash clash : clashes) {
            Change change = clash.change();
            Path obstacle = clash.obstacle();
            ours.add(new Change(
                    obstacle, site().base().read(obstacle), checkout.project().read(obstacle)));
            theirs.add(change);
        }
        return request.artifacts().store("diff", site().id() + "-conflict.diff", out -> {
            out.write("# What has changed in the project since the workspace was made\n".getBytes(UTF_8));
            Diff.of(ours, name -> true).writeTo(out);
            out.write("# What has changed in the workspace\n".getBytes(UTF_8));
            Diff.of(theirs, name -> true).writeTo(out);
        });
    }

    /**
     * Puts markers into the workspace's files. From then on, those count as changes to the project's versions that the
     * journal has.
     */
    void present(List<Plan.Clash> clashes, Journal journal) throws IOException {
        for (Plan.Clash clash : clashes) {
            Change change = clash.change();
            if (clash.obstacle().equals(change.name()) && !isUnresolved(change)) {
                Version ours = journal.before().read(change.name());
                Optional<Version> marked = combiner.marked(change, ours);
                if (marked.isPresent()) {
                    site().tree().write(change.name(), marked.get());
                }
                site().presented()
                        .writeLines(
                                change.name(),
                                Version.Kind.FILE,
                                marked.orElse(Version.ABSENT).lines().orElse(List.of()));
                site().base().write(change.name(), ours);
            }
        }
    }

    private Site site() {
        return checkout.site();
    }
}
