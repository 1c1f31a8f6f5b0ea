package air.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import air.files.disk.Bytes;
import air.spi.tools.ToolResult;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PatchTest extends ProjectTest {
    private static final String NAMES = "--- a/a\n+++ b/a\n";

    @Test
    void appliesAllThatGitWritesAndRestoresIt() throws Exception {
        String body = IntStream.range(0, 30).mapToObj(i -> "line " + i + "\n").collect(joining());
        String noise = PropertiesTest.anyBytes(new Random(1), 3000);
        Map<String, String> files = Map.of(
                "old/moved.h",
                body,
                "run.sh",
                "exit\n",
                "tail",
                "a\nb",
                "empty",
                "",
                "with space",
                "-- a\n",
                "tab\t\"é\".h",
                "x\n",
                "data.bin",
                "\0" + noise,
                "becomes-folder",
                "f\n",
                "becomes-link",
                "l\n",
                "dos",
                "a\r\nb\r\n");
        for (var file : files.entrySet()) {
            project.seen(file.getKey(), file.getValue());
        }
        Map<String, String> before = project.snapshot();
        project.run("sh", "-ec", """
                git init -q; git add -A; git -c user.name=a -c user.email=a@localhost commit -qm before
                mkdir new; mv old/moved.h 'new/mo ved.h'; rmdir old; echo more >> 'new/mo ved.h'
                chmod +x run.sh; printf 'a\\nb\\nc' > tail; rm empty; : > 'new empty'; echo '++ b' > 'with space'
                echo y >> tab*; printf z >> data.bin; printf '\\0\\1' > new.bin; printf 'a\\nb\\n' > dos
                rm becomes-*; mkdir becomes-folder; echo g > becomes-folder/g; ln -s ./new/../new/ becomes-link
                git add -A
                """);
        Map<String, String> after = project.snapshot();
        String patch = project.run("git", "diff", "--cached", "--binary", "-M");
        project.run("git", "reset", "-q", "--hard");

        JsonNode output = project.ok("fs.patch", "patch", patch);

        assertThat(patch).contains("\ndelta ", "\nliteral ", "\nrename to ");
        assertThat(project.snapshot()).isEqualTo(after);
        assertThat(project.diffOf(output)).contains("rename from old/moved.h\nrename to new/mo ved.h", "Binary files");
        assertThat(project.gitInBackups("fsck", "--strict")).isEmpty();
        assertThat(project.restoreSession(false).succeeded()).isTrue();
        assertThat(project.snapshot()).isEqualTo(before);
    }

    @Test
    void oneRejectedHunkStopsAllAndBecomesAnArtifact() throws IOException {
        project.seen("a", "one\n");
        project.seen("b", "\tuno\n");
        Map<String, String> before = project.snapshot();

        ToolResult result = project.call(
                "fs.patch", "patch", NAMES + "@@ -1 +1 @@\n-one\n+two\n--- a/b\n+++ b/b\n@@ -1 +1 @@\n-  uno\n+dos\n");

        assertThat(project.snapshot()).isEqualTo(before);
        assertThat(result.error().message()).contains("b, hunk @@ -1 +1 @@", "1 tab, not 2 spaces");
        assertThat(project.air.artifactText(
                        result.error().detail().path("rejected_artifact_id").asText()))
                .endsWith("--- a/b\n+++ b/b\n@@ -1 +1 @@\n-  uno\n+dos\n")
                .doesNotContain("+two");
    }

    @Test
    void newLinesTakeTheFilesLineEndEvenFromAPatchSavedOnWindows() throws IOException {
        project.seen("a", BOM + "int a;\r\nint b;\r\n");

        project.ok("fs.patch", "patch", NAMES + "@@ -1,2 +1,3 @@\n int a;\n-int b;\n+int c;\n+int d;");
        project.ok("fs.patch", "patch", "\uFEFF" + (NAMES + "@@ -1 +1 @@\n-int a;\n+int z;\n\n").replace("\n", "\r\n"));

        assertThat(project.bytes("a")).isEqualTo(BOM + "int z;\r\nint c;\r\nint d;\r\n");
    }

    @Test
    void lineNumbersMayBeOffButAPlaceIsNeverGuessed() throws IOException {
        project.seen("a", "x\n1\n\n2\nx\n3\n");

        assertThat(project.failure("fs.patch", "patch", NAMES + "@@ -3 +3 @@\n-x\n+y\n"))
                .contains("lines 1 and 5");
        project.ok(
                "fs.patch",
                "patch",
                "Some words.\n--- a\n+++ a\n@@ -40,3 +40,3 @@\n-1\n+one\n\n 2\n@@ -5,0 +6 @@\n+in\n-- \n2.39\n");

        assertThat(project.bytes("a")).isEqualTo("x\none\n\n2\nx\nin\n3\n");
    }

    @Test
    void aRejectionSaysHowALineDiffers() throws IOException {
        project.seen("a", "  first();\nlast();");

        assertThat(project.failure("fs.patch", "patch", NAMES + "@@ -1 +1 @@\n-first();\n+x\n"))
                .contains("2 spaces, not nothing");
        assertThat(project.failure("fs.patch", "patch", NAMES + "@@ -2 +2 @@\n-last();\n+x\n"))
                .contains("no newline at its end");
    }

    @Test
    void deletingALinkLeavesItsTargetAndCanBeUndone() throws Exception {
        project.run("ln", "-s", folder + "/user/", "l");
        Map<String, String> before = project.snapshot();
        restart(TestHost.Builder::consenting);

        project.ok(
                "fs.patch", "patch", "--- a/l\n+++ /dev/null\n@@ -1 +0,0 @@\n-" + folder + "/user/\n\\ No newline\n");
        assertThat(project.snapshot()).doesNotContainKey("l");
        assertThat(folder.resolve("user")).isDirectory();

        project.restore("file", "path", "l");
        assertThat(project.snapshot()).isEqualTo(before);
    }

    @Test
    void filesCanTradeNamesAndBeCopied() throws IOException {
        project.seen("a", "A");
        project.put("b", "B");
        String patch = """
                diff --git a/a b/b
                rename from a
                rename to b
                diff --git a/b b/a
                rename from b
                rename to a
                diff --git a/a b/c
                copy from a
                copy to c
                """;

        assertThat(project.failure("fs.patch", "patch", patch)).startsWith("b exists and has not been read");
        project.ok("fs.patch", "patch", patch, "expected_existing_sha256", Map.of("b", new Bytes("B").sha256()));

        assertThat(project.bytes("a") + project.bytes("b") + project.bytes("c")).isEqualTo("BAA");
    }

    @Test
    void whatCannotBeAppliedIsRefusedWithItsCause() throws IOException {
        project.seen("a", "1\n2\n");
        Map<String, String> before = project.snapshot();
        String link =
                "diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@ -0,0 +1 @@\n+..\n\\ No newline at end of file\n";
        Map<String, String> refusals = Map.ofEntries(
                Map.entry("*** Begin Patch\n", "not a unified diff"),
                Map.entry(NAMES + "@@\n-1\n", "line 3 of the patch: a hunk begins with"),
                Map.entry(NAMES + "@@ -1 +1 @@\n-1\n+x\n+y\n", "its header is @@ -1,1 +1,2 @@"),
                Map.entry(
                        NAMES + "@@ -1,2 +1,9 @@\n-1\n+x\n 2\n" + NAMES + "@@ -1 +1 @@\n",
                        "its header is @@ -1,2 +1,2 @@"),
                Map.entry(NAMES + "@@ -1 +1 @@\n-1\n+x\n@@ -1 +1 @@\n-1\n+y\n", "overlaps another hunk"),
                Map.entry(NAMES + "@@ -0,0 +1 @@\n+x\n", "no context"),
                Map.entry("--- /dev/null\n+++ b/a\n@@ -0,0 +1 @@\n+x\n", "a already exists"),
                Map.entry("--- a/z\n+++ b/z\n@@ -1 +1 @@\n-1\n+x\n", "z does not exist"),
                Map.entry("--- a/a\n+++ /dev/null\n@@ -1 +0,0 @@\n-1\n", "does not remove all its lines"),
                Map.entry("--- a/a\n+++ b/z\n@@ -1 +1 @@\n-1\n+x\n", "To rename"),
                Map.entry(
                        "diff --git a/a b/a\nindex 1..2 100644\nBinary files a/a and b/a differ\n",
                        "git diff --binary"),
                Map.entry("diff --git a/m b/m\nindex 1..2 160000\n", "submodule"),
                Map.entry(link + "--- /dev/null\n+++ b/l/escaped\n@@ -0,0 +1 @@\n+x\n", "l is not a folder"));

        refusals.forEach((patch, cause) ->
                assertThat(project.failure("fs.patch", "patch", patch)).contains(cause));

        assertThat(project.snapshot()).isEqualTo(before);
    }
}
