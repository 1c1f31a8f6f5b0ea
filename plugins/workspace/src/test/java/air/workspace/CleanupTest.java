package air.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.TestHost;
import air.workspace.Workbench.Made;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CleanupTest {
    @AutoClose
    private Workbench bench;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws Exception {
        bench = new Workbench(folder);
        bench.commitFiles();
    }

    @Test
    void abandonedOnesGoAfterThreeDaysAndMergedOnesAfterSevenWithTheirWorkSaved() throws Exception {
        Made active = bench.create();
        Made copy = bench.create("{'strategy': 'isolated_copy'}");
        Made abandoned = bench.create();
        Made merged = bench.create().edit("u.cpp", "line 1.", "merged");
        bench.merge(merged, "");
        merged.write("afterwards.txt", "late");
        for (Made workspace : List.of(copy, abandoned)) {
            bench.sh(
                    workspace.root(),
                    "echo kept > c; git add c; git commit -qm unmerged; git reset -q --hard HEAD^; echo idea > notes.o; echo draft > untracked; ln -s "
                            + bench.project + " link");
            bench.call("abandon", workspace, "").orElseThrow();
        }

        assertThat(bench.restartAfter(Duration.ofDays(3).minusSeconds(1)).startedPlugins())
                .isEmpty();
        assertThat(bench.restartAfter(Duration.ofDays(3)).notices().toString())
                .contains("git branch NAME refs/air/saved/", "unzip");
        for (Made workspace : List.of(copy, abandoned)) {
            assertThat(workspace.root()).doesNotExist();
            assertThat(saved(workspace)).containsEntry("untracked", "draft\n").containsEntry("notes.o", "idea\n");
            assertThat(bench.sh("git gc -q --prune=now; git show "
                            + cleanup(workspace).at("/saved_refs/0").asText() + ":c"))
                    .isEqualTo("kept");
        }
        bench.restartAfter(Duration.ofDays(7).minusSeconds(1));
        assertThat(merged.root()).exists();
        bench.restartAfter(Duration.ofDays(7));
        assertThat(saved(merged)).isEqualTo(Map.of("afterwards.txt", "late"));
        assertThat(bench.statusOfMerge(merged)).isEqualTo("merged");

        assertThat(bench.restartAfter(Duration.ofDays(999)).startedPlugins()).isEmpty();
        assertThat(bench.sh("git branch; ls .git/worktrees .air/local/workspaces u.cpp | grep -v : | xargs"))
                .isEqualTo("* main\nu.cpp %1$s %1$s.base %1$s".formatted(active.id()));
        bench.air().assertReplayable();
    }

    @Test
    void commandsReachAnArchivedSessionWhoseRemindersAreLost() throws Exception {
        Made old = bench.create();
        Made open = bench.create().write("a", "a\n");
        bench.call("abandon", old, "").orElseThrow();
        String session = bench.air().events().all().get(0).sessionId();
        bench.air().emit("session.archived", "{\"session_id\": \"" + session + "\"}");
        bench.close();
        bench.sh("rm -r .air/local/due");

        TestHost air = bench.restartAfter(Duration.ofDays(4));
        air.events().assertNone("workspace.created");
        assertThat(air.command("workspace gc", "{}").lines()).containsExactly("Cleaned " + old.id() + ".");
        assertThat(air.command("workspace diff", Workbench.input(open, "")).lines())
                .contains("+++ b/a", "@@ -0,0 +1,1 @@", "+a");
        assertThat(air.command("workspace merge", Workbench.input(open, "")).succeeded())
                .isTrue();
        assertThat(bench.project.resolve("a")).exists();
    }

    @Test
    void noPathInAnEventAndNoLinkLeadsOutside() throws Exception {
        Made linked = bench.create();
        bench.sh("mkdir precious; touch precious/a; rm -r %1$s; ln -s $PWD/precious %1$s".formatted(linked.root()));
        assertThat(bench.call("merge", linked, "").error().message()).contains("are gone");
        for (String id : List.of("ws_forged", "../../../precious")) {
            bench.air()
                    .emit(
                            "workspace.created",
                            "{\"workspace_id\": \"%s\", \"path\": \"%s/precious\", \"strategy\": \"worktree\"}"
                                    .formatted(id, bench.project));
            bench.air().emit("workspace.merge.completed", "{\"workspace_id\": \"" + id + "\"}");
        }
        bench.call("abandon", linked, "").orElseThrow();

        bench.restartAfter(Duration.ofDays(8)).call("workspace.gc", "{}").orElseThrow();
        assertThat(bench.air().events().ofType("workspace.cleaned")).hasSize(2);
        assertThat(bench.project.resolve("precious/a")).exists();
        assertThat(bench.project.resolve(".air/local/workspaces")).isEmptyDirectory();
    }

    @Test
    void aConflictedOneWaitsForADecisionAndItsThreeDaysBeginThen() throws Exception {
        Made task = bench.create().edit("u.cpp", "line 1.", "task");
        bench.sh("echo other > u.cpp; git commit -qam other");
        assertThat(bench.statusOfMerge(task)).isEqualTo("conflicted");

        bench.restartAfter(Duration.ofDays(30)).call("workspace.gc", "{}").orElseThrow();
        assertThat(bench.call("gc", task, "").error().message()).contains("is in use");
        bench.call("abandon", task, "").orElseThrow();
        bench.restartAfter(Duration.ofDays(32));
        assertThat(task.root()).exists();
        bench.restartAfter(Duration.ofDays(33));
        assertThat(saved(task).get("u.cpp")).startsWith("task\n");
    }

    @Test
    void aBinaryFileOfTheUsersThatAMergeRemovedIsSaved() throws Exception {
        Workbench.write(bench.project.resolve("sketch.png"), "only\0copy");
        Made task = bench.create();
        bench.sh(task.root(), "rm sketch.png");
        bench.merge(task, "'overwrite': true");

        bench.restartAfter(Duration.ofDays(7));

        assertThat(saved(task, "replaced/")).isEqualTo(Map.of("sketch.png", "only\0copy"));
    }

    @Test
    void anUndoneMergeNoLongerExpires() throws Exception {
        Made task = bench.create().write("a", "a");
        bench.merge(task, "");
        bench.call("undo", task, "").orElseThrow();

        assertThat(bench.restartAfter(Duration.ofDays(30)).startedPlugins()).isEmpty();
        assertThat(task.root().resolve("a")).exists();
    }

    @Test
    void aWorktreeThatTheUserHasMovedAwayKeepsWorking() throws Exception {
        Made task = bench.create().write("a", "a");
        bench.sh("git worktree move " + task.root() + " ../mine");
        bench.call("abandon", task, "").orElseThrow();

        bench.restartAfter(Duration.ofDays(3)).events().single("workspace.cleaned");
        assertThat(bench.sh("git -C ../mine status --short")).isEqualTo("?? a");
    }

    @Test
    void oneThatHoldsWorkspacesOfItsOwnIsKept() throws Exception {
        Made task = bench.create().write(".air/local/workspaces/ws_inner.base/files/a", "");
        bench.call("abandon", task, "").orElseThrow();

        TestHost air = bench.restartAfter(Duration.ofDays(3));

        assertThat(air.call("workspace.gc", "{}").orElseThrow().path("kept").toString())
                .contains("workspaces of its own");
        assertThat(task.root()).exists();
    }

    private JsonNode cleanup(Made workspace) {
        return bench.air().events().payloads("workspace.cleanup.started").stream()
                .filter(payload -> payload.path("workspace_id").asText().equals(workspace.id()))
                .findFirst()
                .orElseThrow();
    }

    private Map<String, String> saved(Made workspace) throws IOException {
        return saved(workspace, "files/");
    }

    /** The files in a folder of the archive, found as the user is told to. */
    private Map<String, String> saved(Made workspace, String folder) throws IOException {
        String archive = cleanup(workspace).path("recovery").toString().replaceFirst(".*'(.*)'.*", "$1");
        var files = new HashMap<String, String>();
        try (var zip = new ZipFile(archive)) {
            for (ZipEntry entry : zip.stream()
                    .filter(found -> found.getName().startsWith(folder))
                    .toList()) {
                files.put(
                        entry.getName().substring(folder.length()),
                        new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return files;
    }
}
