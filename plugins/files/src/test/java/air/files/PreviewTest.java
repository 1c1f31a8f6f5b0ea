package air.files;

import static org.assertj.core.api.Assertions.assertThat;

import air.files.changes.ChangingTool;
import air.files.disk.Bytes;
import air.files.edit.EditTool;
import air.files.patch.PatchTool;
import air.spi.PrepareRequest;
import air.spi.tools.Effects;
import air.spi.tools.ToolResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the tools tell the host before permission is decided. */
class PreviewTest extends ProjectTest {
    @Test
    void theDiffBeforeAChangeIsTheDiffAfterIt() throws IOException {
        project.seen("a", "1\n");
        String patch = "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+2\n--- /dev/null\n+++ b/new/b\n@@ -0,0 +1 @@\n+3\n";
        Map<String, String> before = project.snapshot();

        Effects effects = prepare(
                new PatchTool(),
                new PatchTool.Input(patch, Map.of("a", Bytes.utf8("1\n").sha256())),
                true);

        assertThat(project.snapshot()).isEqualTo(before);
        assertThat(effects.writes()).containsExactly(project.file("a"), project.file("new/b"));
        assertThat(effects.diff()).hasValue(project.diffOf(project.ok("fs.patch", "patch", patch)));
    }

    @Test
    void anEditThatIsDoomedOrMayNotReadStillDeclaresItsPathsAndShowsNothing() throws IOException {
        project.put("a", "secret\n");
        String sha256 = Bytes.utf8("secret\n").sha256();

        List<Effects> all = List.of(
                prepare(new EditTool(), new EditTool.Input("a", "absent", "x", false, sha256), true),
                prepare(new EditTool(), new EditTool.Input("a", "secret", "x", false, sha256), false));

        assertThat(all).allSatisfy(effects -> {
            assertThat(effects.reads()).containsExactly(project.file("a"));
            assertThat(effects.writes()).containsExactly(project.file("a"));
            assertThat(effects.diff()).isEmpty();
        });
        assertThat(all).map(effects -> effects.failure().isPresent()).containsExactly(true, false);
    }

    @Test
    void aChangeToAFileThatIsNotAsExpectedStillShowsItsDiff() throws IOException {
        project.put("a", "1\n");

        Effects effects = prepare(new EditTool(), new EditTool.Input("a", "1", "2", false, "0".repeat(64)), true);

        assertThat(effects.failure().orElseThrow().message()).contains("does not match");
        assertThat(effects.diff().orElseThrow()).contains("-1\n+2\n");
    }

    @Test
    void noToolTakesATildeForAName() throws IOException {
        List<ToolResult> results = List.of(
                project.call("fs.write", "path", "~/x", "content", "x"),
                project.call("fs.edit", "path", "~/x", "old_string", "x", "new_string", "y"),
                project.call("fs.patch", "patch", "--- /dev/null\n+++ b/~/x\n@@ -0,0 +1 @@\n+x\n"),
                project.call("fs.read", "path", "~/x"),
                project.call("fs.list", "path", "~"),
                project.call("fs.glob", "path", "~", "pattern", "*"),
                project.call("fs.grep", "path", "~", "pattern", "x"),
                project.call("fs.restore", "path", "~/x", "dry_run", true));

        assertThat(results)
                .allSatisfy(result -> assertThat(result.error().message()).contains("an absolute path, or ./~"));
        assertThat(project.file("~")).doesNotExist();

        project.write("./~/x", "x");
        assertThat(project.restore("file", "path", "~/x").lines()).contains("removed ~/x");
    }

    @SuppressWarnings("unchecked")
    private <I> Effects prepare(ChangingTool<I> tool, I input, boolean mayRead) {
        Map<String, Object> answers = Map.of(
                "input", input, "mayRead", mayRead, "projectRoot", project.file(""), "workingRoot", project.file(""));
        return tool.prepare(Stubs.answering(PrepareRequest.class, answers));
    }
}
