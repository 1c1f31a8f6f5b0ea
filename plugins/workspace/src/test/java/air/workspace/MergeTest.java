package air.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import air.workspace.Workbench.Made;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeTest {
    @AutoClose
    private Workbench bench;

    private Path project;

    @BeforeEach
    void makeRepository(@TempDir Path folder) throws Exception {
        bench = new Workbench(folder);
        project = bench.project;
        bench.commitFiles();
    }

    @Test
    void editsOfOtherLinesMergeOnceAndCanBeUndoneWithTheIndexUntouched() throws Exception {
        bench.sh("echo staged > s.txt; git add s.txt; echo more >> s.txt");
        Made task = bench.create().edit("u.cpp", "line 40.", "task");
        bench.sh(
                task.root(),
                "git commit -qam work; echo left > left.txt; touch x.o; mkdir b; touch b/CMakeCache.txt b/app .air/local/x");
        bench.edit("u.cpp", "line 1.", "user");
        byte[] index = Files.readAllBytes(project.resolve(".git/index"));
        Files.createFile(project.resolve(".git/index.lock"));

        JsonNode merged = bench.merge(task, "");
        assertThat(merged.path("changed_files")).hasToString("[\"left.txt\",\"u.cpp\"]");
        assertThat(bench.air().artifactText(merged.path("diff_artifact_id").asText()))
                .contains("+task")
                .doesNotContain("user");
        assertThat(project.resolve("u.cpp")).content().startsWith("user\n").endsWith("line 39.\ntask\n");
        assertThat(project.resolve(".git/index")).hasBinaryContent(index);
        assertThat(bench.sh("git log --format=%s")).isEqualTo("first");

        bench.edit("u.cpp", "line 20.", "later");
        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        bench.air().events().single("workspace.merge.completed");
        bench.call("undo", task, "").orElseThrow();
        assertThat(project.resolve("u.cpp"))
                .hasContent(Workbench.lines(40).replace("line 1.", "user").replace("line 20.", "later"));
        assertThat(project.resolve("left.txt")).doesNotExist();
        assertThat(bench.status(task)).isEqualTo("active");
        bench.air().assertReplayable();
    }

    @Test
    void anEditThatTheUserHasStashedSinceDoesNotComeBack() throws Exception {
        bench.edit("u.cpp", "line 1.", "user");
        Made task = bench.create().edit("u.cpp", "line 40.", "task");
        bench.sh("git stash -q");

        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        assertThat(project.resolve("u.cpp")).hasContent(Workbench.lines(40).replace("line 40.", "task"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"git checkout -qb fix main", "git reset -q --hard main"})
    void aWorkspaceThatLeftTheUsersEditsBehindDoesNotTakeThemFromTheProject(String leaving) throws Exception {
        bench.sh("echo mine >> u.cpp; echo thesis > notes.md");
        Made task = bench.create();
        bench.sh(task.root(), leaving + "; echo new > n.cpp");

        JsonNode refused = bench.merge(task, "'strategy': 'patch_apply'");
        assertThat(refused.path("status").asText()).isEqualTo("dirty");
        assertThat(refused.path("conflict_files")).hasToString("[\"notes.md\",\"u.cpp\"]");

        bench.sh(task.root(), refused.path("text").asText().replaceFirst(".*`(git merge \\w+)`.*", "$1"));
        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        assertThat(bench.sh("tail -qn1 u.cpp notes.md n.cpp | xargs")).isEqualTo("mine thesis new");
    }

    @Test
    void aSecondMergeSaysWhatTheProjectLacks() throws Exception {
        Made task = bench.create().edit("u.cpp", "line 1.", "task").write("a", "first");
        bench.merge(task, "");

        task.write("a", "second").write("b", "");
        assertThat(bench.merge(task, "").toString()).contains("\"dirty\"", "lacks its later edits of a, b");
        bench.sh("git checkout -q u.cpp");
        assertThat(bench.merge(task, "").toString()).contains("\"dirty\"", "no longer has its changes to u.cpp");

        bench.call("undo", task, "").orElseThrow();
        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        assertThat(bench.sh("head -1 u.cpp; cat a b")).isEqualTo("task\nsecond");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--skip-worktree", "--assume-unchanged"})
    void aFastForwardDoesNotCommitEditsThatGitOverlooks(String flag) throws Exception {
        bench.sh("git update-index " + flag + " u.cpp; echo private >> u.cpp");
        Made task = bench.create().edit("u.cpp", "line 1.", "task");

        assertThat(bench.merge(task, "'strategy': 'fast_forward'").toString())
                .contains("\"dirty\"", "would include your uncommitted edits");
        assertThat(bench.sh("git log --format=%s")).isEqualTo("first");
    }

    @Test
    void workDoesNotLandOnAnUnrelatedBranchUnasked() throws Exception {
        bench.sh("git switch -qc topic; git commit -q --allow-empty -m topic");
        Made first = bench.create().write("a", "");
        Made second = bench.create().write("b", "");
        bench.sh("git switch -q main");
        assertThat(bench.merge(first, "").toString()).contains("\"dirty\"", "left its branch topic");
        assertThat(project.resolve("a")).doesNotExist();

        bench.merge(first, "'strategy': 'patch_apply'");
        bench.sh("git switch -qc further topic");
        bench.merge(second, "");
        assertThat(bench.sh("git status --short")).isEqualTo("?? a\n?? b");
    }

    @Test
    void aChangeThatKeepsSizesAndTimesIsSeen() throws Exception {
        bench.sh("mkdir a b; echo 1 > a/x; echo 2 > b/x; echo 3 > c; git add .; git commit -qm more");
        Made task = bench.create();
        bench.sh(task.root(), "mv a t; mv b a; mv t b; touch -r c t; echo 4 > c; touch -r t c; rm t; touch u.cpp");

        assertThat(bench.merge(task, "").path("changed_files")).hasToString("[\"a/x\",\"b/x\",\"c\"]");
        assertThat(bench.sh("cat a/x b/x c | xargs")).isEqualTo("2 1 4");
    }

    @Test
    void gitAppliesTheDiff() throws Exception {
        bench.sh("printf 'a\\r\\nb' > crlf; echo a > gone; echo a > run; git add .; git commit -qm more");
        Made task = bench.create().edit("u.cpp", "line 3.\n", "").edit("u.cpp", "line 9.", "x\ny");
        task.edit("u.cpp", "line 40.\n", "end").write("crlf", "a\r\nc\r\n").write("a \"b\"/ü", "ü\n");
        bench.sh(task.root(), "rm gone; chmod +x run; ln -s run link; touch empty");

        Files.writeString(
                project.resolveSibling("patch"),
                bench.call("diff", task, "").orElseThrow().path("diff").asText());

        assertThat(bench.sh("git apply --whitespace=nowarn ../patch; diff -r -x .air -x .git . " + task.root()))
                .isEmpty();
        assertThat(project.resolve("run")).isExecutable();
    }

    @Test
    void everyKindOfFileArrives() throws Exception {
        bench.sh("""
                printf 'a\\r\\nb\\r\\nc\\351' > crlf; printf '\\0a' > bin; echo a > run; echo a > gone; echo a > swap
                mkdir dir; echo a > dir/x; echo '* text=auto' > .gitattributes; chmod 600 crlf
                git add .; git commit -qm more""");
        Made task = bench.create();
        bench.sh(task.root(), """
                printf 'A\\r\\nb\\r\\nc\\351' > crlf; printf '\\0b' > bin; chmod +x run; ln -s run link; mv u.cpp v.cpp
                rm -r gone swap dir; mkdir swap; echo b > swap/x; echo b > dir; echo b > '-odd "na
                me" *'""");
        bench.sh("printf 'a\\r\\nB\\r\\nc\\351' > crlf; echo b >> run; echo end >> u.cpp");
        assertThat(bench.merge(task, "'strategy': 'copy_back'").path("conflict_files"))
                .hasToString("[\"crlf\",\"run\",\"u.cpp\"]");

        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        assertThat(project.resolve("crlf"))
                .hasBinaryContent(new byte[] {'A', '\r', '\n', 'B', '\r', '\n', 'c', (byte) 0351});
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(project.resolve("crlf"))))
                .isEqualTo("rw-------");
        assertThat(project.resolve("run")).isExecutable().hasContent("a\nb\n");
        assertThat(project.resolve("v.cpp")).hasContent(Workbench.lines(40) + "end\n");
        assertThat(bench.sh("diff -rq --no-dereference -x .air -x .git -x crlf -x run -x v.cpp . " + task.root()))
                .isEmpty();
    }

    @Test
    void aFastForwardCommitsTheWorkAndNothingOfTheUsers() throws Exception {
        Made clean = bench.create();
        bench.sh(clean.root(), "echo a > a; git add a; git commit -qm 'Add a'; echo b > b");
        bench.sh("echo s > staged; git add staged; echo user >> u.cpp");
        String forward = "'strategy': 'fast_forward'";
        bench.merge(clean, forward);
        assertThat(bench.sh("git log --format=%s")).isEqualTo("Add the work of " + clean.id() + "\nAdd a\nfirst");

        Made entangled = bench.create().edit("u.cpp", "line 5.", "task");
        assertThat(bench.merge(entangled, forward).path("status").asText()).isEqualTo("dirty");
        Made later = bench.create();
        bench.sh(later.root(), "git rm -q a; git commit -qm 'Drop a'");
        bench.merge(later, forward);
        assertThat(bench.sh("git show --format=%s --name-status; git status --short"))
                .isEqualTo("Drop a\n\nD\ta\nA  staged\n M u.cpp");
        assertThat(bench.call("merge", entangled, forward).error().message()).contains("has moved");
    }

    @Test
    void scopePermissionsLinksAndAnUnfinishedRebaseStopAMerge() throws Exception {
        Made task = bench.create().write("src/a.cpp", "").write("docs/a.md", "");
        assertThat(bench.merge(task, "'allowed_paths': ['src']").toString())
                .contains("out_of_scope", "\"conflict_files\":[\"docs/a.md\"]");
        assertThat(bench.merge(task, "'denied_paths': ['*.md']").path("status").asText())
                .isEqualTo("out_of_scope");
        bench.sh("mkdir ../outside; ln -s ../outside docs");
        assertThat(bench.call("merge", task, "").error().message()).contains("outside the project");
        bench.sh("rm docs; mkdir real .git/rebase-merge; ln -s real docs");
        assertThat(bench.merge(task, "").toString()).contains("dirty", "middle of a rebase");
        bench.sh("rmdir .git/rebase-merge");
        assertThat(bench.merge(task, "").toString()).contains("dirty", "docs/a.md");

        task.write(".air/shared/permissions.yaml", "").write(".env", "KEY=secret");
        assertThat(bench.call("merge", task, "").error().message()).contains("Air's own configuration", "credentials");
        assertThat(bench.call("diff", task, "").orElseThrow().toString())
                .contains(".env")
                .doesNotContain("secret");
        assertThat(project.resolve("src")).doesNotExist();
    }
}
