package air.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import air.workspace.Workbench.Made;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the user had not committed when a workspace was made. */
class UncommittedEditsTest {
    @AutoClose
    private Workbench bench;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws Exception {
        bench = new Workbench(folder);
        bench.commitFiles();
    }

    @Test
    void noneIsLostUnlessTheUserSaysSo() throws Exception {
        bench.sh("""
                for f in back edited deleted mode removed kept renamed; do seq -f "$f %g" 9 > $f; done
                printf '\\0a' > binary; git add .; git commit -qm more
                for f in back edited removed kept renamed; do echo mine >> $f; done
                rm deleted; chmod +x mode; printf '\\0mine' > binary; echo mine > untracked""");
        Made task = bench.create();
        bench.sh(task.root(), """
                git checkout -q main -- back edited deleted mode binary; echo task >> edited; rm removed untracked
                echo task >> kept; mv renamed moved; git add -A; git commit -qm work""");

        JsonNode refused = bench.merge(task, "");

        assertThat(refused.path("status").asText()).isEqualTo("dirty");
        assertThat(refused.path("conflict_files").valueStream().map(JsonNode::asText))
                .containsExactly("back", "binary", "deleted", "edited", "mode", "removed", "untracked");
        assertThat(bench.sh("tail -qn1 back edited removed kept untracked | uniq"))
                .isEqualTo("mine");

        bench.air().command("workspace merge", Workbench.input(task, "'overwrite': true, 'verify': false"));
        assertThat(bench.sh("tail -qn1 back kept moved | xargs")).isEqualTo("back 9 task mine");
    }

    @Test
    void thoseThatWereCommittedSinceAreNotInTheWay() throws Exception {
        bench.sh("""
                for f in whole part lost; do seq -f "$f %g" 9 > $f; done; git add .; git commit -qm more
                sed -i '2s/.*/mine/' whole part lost; sed -i '8s/.*/later/' part lost""");
        Made task = bench.create();
        bench.sh("""
                sed -i '8s/.*/part 8/' part; git commit -qm mine whole part; sed -i '8s/.*/later/' part""");
        bench.sh(task.root(), "sed -i s/mine/task/ whole part lost");

        assertThat(bench.merge(task, "").path("conflict_files")).hasToString("[\"lost\"]");

        assertThat(bench.statusOfMerge(task.edit("lost", "task", "mine;"))).isEqualTo("merged");
        assertThat(bench.sh("grep -hv ' ' whole part lost | xargs")).isEqualTo("task task later mine; later");
    }

    @Test
    void aWorkspaceMayMoveToTheCommitThatHasThemNow() throws Exception {
        bench.edit("u.cpp", "line 5.", "user");
        Made task = bench.create();
        bench.sh("git commit -qam mine");
        bench.sh(task.root(), "git reset -q --hard main");

        assertThat(bench.statusOfMerge(task.edit("u.cpp", "user", "task"))).isEqualTo("merged");
    }

    @Test
    void aCopyKeepsThemTooUntilTheyArePutAside() throws Exception {
        bench.edit("u.cpp", "line 1.", "user");
        Made task = bench.create("{'strategy': 'isolated_copy'}").write("u.cpp", Workbench.lines(41));
        assertThat(bench.statusOfMerge(task)).isEqualTo("dirty");

        bench.sh("git stash -q");
        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
    }

    @Test
    void mergedWorkMayBeWrittenAnewButNotTakenBack() throws Exception {
        bench.merge(bench.create().edit("u.cpp", "line 5.", "first"), "");
        Made task = bench.create();
        bench.sh(task.root(), "git checkout -q main -- u.cpp; echo more >> u.cpp");
        assertThat(bench.statusOfMerge(task)).isEqualTo("dirty");

        assertThat(bench.statusOfMerge(task.edit("u.cpp", "line 5.", "second"))).isEqualTo("merged");
    }

    @Test
    void aResolutionDecidesOnlyTheConflict() throws Exception {
        Made task = bench.create().edit("u.cpp", "line 5.", "task");
        bench.edit("u.cpp", "line 5.", "user");
        bench.edit("u.cpp", "line 30.", "elsewhere");
        bench.merge(task, "'strategy': 'manual_merge'");

        task.write("u.cpp", Workbench.lines(40).replace("line 5.", "task"));
        assertThat(bench.statusOfMerge(task)).isEqualTo("dirty");

        assertThat(bench.statusOfMerge(task.edit("u.cpp", "line 30.", "elsewhere")))
                .isEqualTo("merged");
    }
}
