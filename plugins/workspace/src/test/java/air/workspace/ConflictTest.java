package air.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import air.workspace.Workbench.Made;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConflictTest {
    private static final String MANUAL = "'strategy': 'manual_merge'";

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
    void aDirtyCheckoutIsToldFromAConflictWithAnotherTaskOrACommit() throws Exception {
        Made first = bench.create().edit("u.cpp", "line 5.", "first");
        Made rival = bench.create().edit("u.cpp", "line 5.", "rival").write("new.txt", "");
        Made apart = bench.create().edit("u.cpp", "line 30.", "apart");
        assertThat(bench.statusOfMerge(first)).isEqualTo("merged");
        bench.edit("u.cpp", "line 30.", "user");
        String before = Files.readString(project.resolve("u.cpp"));

        JsonNode conflict = bench.merge(rival, "");
        assertThat(conflict.toString()).contains("\"conflicted\"", "\"conflict_files\":[\"u.cpp\"]", "retry_serial");
        assertThat(bench.air()
                        .artifactText(conflict.path("conflict_artifact_id").asText()))
                .contains("+first", "+rival");
        assertThat(bench.statusOfMerge(apart)).isEqualTo("dirty");
        assertThat(bench.status(apart)).isEqualTo("active");
        assertThat(project.resolve("u.cpp")).hasContent(before);
        assertThat(project.resolve("new.txt")).doesNotExist();
        assertThat(rival.root().resolve("u.cpp")).hasContent(Workbench.lines(40).replace("line 5.", "rival"));

        bench.sh("git commit -qam both");
        assertThat(bench.statusOfMerge(apart)).isEqualTo("conflicted");
        bench.edit("u.cpp", "user", "line 30.");
        assertThat(bench.statusOfMerge(apart)).isEqualTo("merged");
    }

    @Test
    void aSerialRetryResolvesAConflict() throws Exception {
        Made first = bench.create().edit("u.cpp", "line 5.", "first");
        Made rival = bench.create().edit("u.cpp", "line 5.", "rival");
        bench.merge(first, "");
        assertThat(bench.statusOfMerge(rival)).isEqualTo("conflicted");
        bench.call("abandon", rival, "").orElseThrow();

        Made retry = bench.create().edit("u.cpp", "first", "first and rival");

        assertThat(bench.statusOfMerge(retry)).isEqualTo("merged");
        assertThat(project.resolve("u.cpp")).hasContent(Workbench.lines(40).replace("line 5.", "first and rival"));
        assertThat(rival.root().resolve("u.cpp")).content().contains("rival");
        bench.air().assertReplayable();
    }

    @Test
    void aPersonResolvesAConflictInTheWorkspaceAndTheProjectsOtherEditsStay() throws Exception {
        Made task = bench.create().edit("u.cpp", "line 5.", "draft");
        bench.edit("u.cpp", "line 5.", "user");
        bench.edit("u.cpp", "line 30.", "elsewhere");
        bench.sh("chmod +x u.cpp; git commit -qam mine");
        assertThat(bench.statusOfMerge(task)).isEqualTo("conflicted");

        assertThat(bench.merge(task.edit("u.cpp", "draft", "task"), MANUAL).toString())
                .contains("user_decision");
        String markers = "<<<<<<< project\nuser\n=======\ntask\n>>>>>>> workspace\n";
        assertThat(task.root().resolve("u.cpp")).content().contains(markers);
        assertThat(bench.statusOfMerge(task)).isEqualTo("conflicted");
        bench.edit("u.cpp", "line 20.", "later");

        assertThat(bench.statusOfMerge(task.edit("u.cpp", markers, "both\n"))).isEqualTo("merged");
        assertThat(project.resolve("u.cpp"))
                .isExecutable()
                .hasContent(Workbench.lines(40)
                        .replace("line 5.", "both")
                        .replace("line 20.", "later")
                        .replace("line 30.", "elsewhere"));
    }

    @Test
    void whatCannotHaveMarkersIsTakenFromTheWorkspaceOnlyAfterAManualMergeAndCanBeUndone() throws Exception {
        Workbench.write(project.resolve("logo"), "\0old");
        bench.sh("git add .; git commit -qm logo");
        Made task = bench.create().write("logo", "\0task");
        Files.delete(task.root().resolve("u.cpp"));
        Workbench.write(project.resolve("logo"), "\0user");
        bench.edit("u.cpp", "line 1.", "user");

        assertThat(bench.statusOfMerge(task)).isEqualTo("dirty");
        assertThat(bench.statusOfMerge(task)).isEqualTo("dirty");
        assertThat(bench.merge(task, MANUAL).path("conflict_files")).hasToString("[\"logo\",\"u.cpp\"]");
        assertThat(project.resolve("logo")).hasContent("\0user");

        assertThat(bench.statusOfMerge(task)).isEqualTo("merged");
        assertThat(project.resolve("logo")).hasContent("\0task");
        bench.call("undo", task, "").orElseThrow();
        assertThat(project.resolve("logo")).hasContent("\0user");
        assertThat(project.resolve("u.cpp")).content().startsWith("user\n");
    }

    @Test
    void aNewFileNeverReplacesOneThatGitIgnoresOrAFolderOfTheUsers() throws Exception {
        bench.sh("echo mine > lib.o");
        Made task = bench.create().write("notes", "task");
        bench.sh(task.root(), "echo task > lib.o; git add -f lib.o");
        bench.sh("mkdir notes; echo mine > notes/a");

        assertThat(bench.merge(task, "").toString()).contains("\"dirty\"", "\"conflict_files\":[\"lib.o\",\"notes\"]");
        assertThat(bench.sh("cat lib.o notes/a")).isEqualTo("mine\nmine");
    }

    @Test
    void anUndoStopsAtALaterEditOfTheSameLines() throws Exception {
        Made task = bench.create().edit("u.cpp", "line 5.", "task").write("new", "");
        bench.merge(task, "");
        bench.edit("u.cpp", "task", "improved");

        assertThat(bench.call("undo", task, "").error().message()).contains("nothing was undone", "u.cpp");
        assertThat(project.resolve("new")).exists();
        assertThat(bench.status(task)).isEqualTo("merged");
    }
}
