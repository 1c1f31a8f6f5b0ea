package air.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import air.workspace.Workbench.Made;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test leaves the disk and the log as a killed process would, and starts Air again. */
class CrashTest {
    @AutoClose
    private Workbench bench;

    private Made task;

    @BeforeEach
    void makeWorkspace(@TempDir Path folder) throws Exception {
        bench = new Workbench(folder);
        bench.sh("echo old > a; echo old > b; echo old > gone");
        task = bench.create().write("a", "new\n").write("b", "new\n").write("c/new", "new\n");
        Files.delete(task.root().resolve("gone"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "rm gone; echo ne > .air-merge.tmp",
                "rm gone; echo new > a",
                "rm gone; echo new | tee a b; mkdir c; echo ne > c/.air-merge.tmp",
                "rm gone; mkdir c; echo new | tee a b c/new"
            })
    void aMergeThatBrokeOffIsTakenBackAndCanBeRepeated(String progress) throws Exception {
        dieMerging(progress);
        assertThat(bench.sh("ls -A | xargs; cat a b gone | uniq")).isEqualTo(".air a b gone\nold");
        assertThat(bench.status(task)).isEqualTo("active");
        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        bench.air().assertReplayable();
    }

    @Test
    void whatTheUserEditedSinceIsLeftAndNamed() throws Exception {
        dieMerging("rm gone; echo new | tee a b; echo user >> a");
        assertThat(bench.sh("cat a b gone | xargs")).isEqualTo("new user old old");
        assertThat(bench.air().notices().toString()).contains("left as they are: a");
    }

    @Test
    void aMergeThatReachedAllItsFilesStandsAndIsNotRepeated() throws Exception {
        dieMerging("rm gone; mkdir c %s.base/merge/applied; echo new | tee a b c/new; echo user > a"
                .formatted(task.root()));
        assertThat(bench.status(task)).isEqualTo("merged");
        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        assertThat(bench.sh("cat a b c/new | xargs")).isEqualTo("user new new");
    }

    @Test
    void anUndoThatBrokeOffLeavesTheMergeStanding() throws Exception {
        bench.merge(task, "");
        bench.air().emit("workspace.undo.started", "{\"workspace_id\": \"" + task.id() + "\"}");
        bench.sh("cd %s.base; mkdir undo; cp -r merge/after undo/before; cp -r merge/before undo/after"
                .formatted(task.root()));
        bench.sh("echo old > a");

        bench.restartAfter(Duration.ZERO).events().single("workspace.undo.failed");

        assertThat(bench.sh("cat a b | xargs")).isEqualTo("new new");
        assertThat(bench.status(task)).isEqualTo("merged");
    }

    @Test
    void aHalfMadeWorkspaceGoesWithItsEntryInGit() throws Exception {
        bench.sh(
                "git init -q; mkdir -p .git/worktrees/ws_half .air/local/workspaces/ws_half/src; touch .git/worktrees/ws_half/locked");
        bench.air().emit("workspace.create.started", "{\"workspace_id\": \"ws_half\"}");
        assertThat(bench.restartAfter(Duration.ZERO)
                        .events()
                        .single("workspace.create.failed")
                        .payload()
                        .at("/error/kind")
                        .asText())
                .isEqualTo("interrupted");
        assertThat(bench.sh("find . -name 'ws_half*'")).isEmpty();
    }

    @Test
    void aCleanUpStartsOverUnlessItsTreeIsGone() throws Exception {
        bench.call("abandon", task, "").orElseThrow();
        String intent = Workbench.input(task, "'reason': 'manual', 'saved_refs': [], 'recovery': []");
        bench.air().emit("workspace.cleanup.started", intent);
        bench.restartAfter(Duration.ZERO).events().single("workspace.cleanup.failed");
        assertThat(task.root().resolve("c/new")).exists();

        bench.air().emit("workspace.cleanup.started", intent);
        bench.sh("mv %1$s %1$s.base/scratch-removed".formatted(task.root()));
        bench.restartAfter(Duration.ZERO).events().single("workspace.cleaned");
        assertThat(task.root().getParent()).isEmptyDirectory();
    }

    /** A merge that is undone leaves a true journal to begin from. */
    private void dieMerging(String progress) throws Exception {
        bench.merge(task, "");
        String journal = task.root() + ".base/merge";
        bench.sh("cp -r " + journal + " ../journal; rmdir ../journal/applied");
        bench.call("undo", task, "").orElseThrow();
        bench.air().emit("workspace.merge.started", Workbench.input(task, "'strategy': 'copy_back'"));
        bench.close();
        bench.sh("mv ../journal " + journal + "; " + progress);
        bench.restartAfter(Duration.ZERO);
    }
}
