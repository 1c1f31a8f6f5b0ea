package air.files;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import air.files.changes.ChangingTool;
import air.files.edit.EditTool;
import air.files.patch.PatchTool;
import air.spi.PrepareRequest;
import air.spi.tools.Effects;
import java.io.IOException;
import java.lang.reflect.Proxy;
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

        Effects effects = prepare(new PatchTool(), new PatchTool.Input(patch, Map.of()), true);

        assertThat(project.snapshot()).isEqualTo(before);
        assertThat(effects.writes()).containsExactly(project.file("a"), project.file("new/b"));
        assertThat(effects.diff()).hasValue(project.diffOf(project.ok("fs.patch", "patch", patch)));
    }

    @Test
    void anEditThatIsDoomedOrMayNotReadStillDeclaresItsPathsAndShowsNothing() throws IOException {
        project.put("a", "secret\n");

        List<Effects> all = List.of(
                prepare(new EditTool(), new EditTool.Input("a", "absent", "x", false, null), true),
                prepare(new EditTool(), new EditTool.Input("a", "secret", "x", false, null), false));

        assertThat(all).allSatisfy(effects -> {
            assertThat(effects.reads()).containsExactly(project.file("a"));
            assertThat(effects.writes()).containsExactly(project.file("a"));
            assertThat(effects.diff()).isEmpty();
        });
    }

    @SuppressWarnings("unchecked")
    private <I> Effects prepare(ChangingTool<I> tool, I input, boolean mayRead) {
        Map<String, Object> answers = Map.of(
                "input", input, "mayRead", mayRead, "projectRoot", project.file(""), "workingRoot", project.file(""));
        return tool.prepare((PrepareRequest<I>) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {PrepareRequest.class},
                (request, method, arguments) -> requireNonNull(answers.get(method.getName()))));
    }
}
