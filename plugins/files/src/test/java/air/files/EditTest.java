package air.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.files.disk.Bytes;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EditTest extends ProjectTest {
    @Test
    void aLinkThatIsRedirectedAfterPermissionIsNotFollowed() throws Exception {
        project.seen("judged", "one");
        project.seen("other", "one");
        Files.createSymbolicLink(project.file("link"), Path.of("judged"));

        ToolResult result = project.callWithMeddling("fs.write", "{\"path\": \"link\", \"content\": \"two\"}", () -> {
            Files.delete(project.file("link"));
            return Files.createSymbolicLink(project.file("link"), Path.of("other"));
        });

        assertThat(result.error().message()).contains("changed by another program");
        assertThat(project.bytes("other")).isEqualTo("one");
    }

    @Test
    void anEditIsBackedUpAnnouncedAndShownAsADiff() throws IOException {
        project.seen("a.cpp", "one\ntwo\nthree");

        JsonNode edited = project.edit("a.cpp", "two", "2");

        assertThat(project.bytes("a.cpp")).isEqualTo("one\n2\nthree");
        assertThat(project.diffOf(edited)).endsWith("""
                --- a/a.cpp
                +++ b/a.cpp
                @@ -1,3 +1,3 @@
                 one
                -two
                +2
                 three
                \\ No newline at end of file
                """);
        project.air
                .events()
                .assertInOrder(
                        "artifact.created",
                        "fs.change.started",
                        "fs.change.completed",
                        "fs.observed",
                        "tool.completed");
        project.air.assertReplayable();
    }

    @Test
    void aChangeNeedsAnObservationOrAHashThatStillHolds() throws IOException {
        project.put("a", "abc");
        assertThat(project.failure("fs.edit", "path", "a", "old_string", "b", "new_string", "x"))
                .contains("has not been read");
        assertThat(project.failure("fs.write", "path", "a", "content", "x")).contains("has not been read");

        String sha256 = project.ok("fs.read", "path", "a").path("sha256").asText();
        project.put("a", "abcd");
        assertThat(project.failure("fs.write", "path", "a", "content", "x")).contains("has changed since it was read");
        assertThat(project.failure("fs.write", "path", "a", "content", "x", "expected_existing_sha256", sha256))
                .contains("does not match");
        assertThat(project.failure("fs.write", "path", "new", "content", "x", "expected_existing_sha256", sha256))
                .contains("does not exist");

        project.put("b", "abc");
        project.ok("fs.write", "path", "b", "content", "mine", "expected_existing_sha256", sha256);
        restart(host -> host);
        project.edit("b", "mine", "still mine");
        assertThat(project.bytes("b")).isEqualTo("still mine");
        assertThat(project.bytes("a")).isEqualTo("abcd");
    }

    @Test
    void anotherTasksObservationDoesNotCount() throws IOException {
        project.put("a", "abc");
        project.air.emit(
                "fs.observed",
                Project.json(
                        "path",
                        "a",
                        "sha256",
                        new Bytes("abc").sha256(),
                        "observed_at",
                        "2026-01-01T00:00:00Z",
                        "task_id",
                        "other"));

        assertThat(project.failure("fs.write", "path", "a", "content", "x")).contains("has not been read");
    }

    @Test
    void aMatchMustBeUniqueUnlessAllAreMeant() throws IOException {
        project.seen("a", "x = 1;\naaa\nx = 2;\n");

        assertThat(project.failure("fs.edit", "path", "a", "old_string", "x =", "new_string", "y ="))
                .contains("2 times", "lines 1, 3");
        assertThat(project.failure("fs.edit", "path", "a", "old_string", "aa", "new_string", "b"))
                .contains("2 times");
        assertThat(project.failure("fs.edit", "path", "a", "old_string", "", "new_string", "b"))
                .contains("empty");
        project.ok("fs.edit", "path", "a", "old_string", "x =", "new_string", "$1\\ =", "replace_all", true);
        assertThat(project.bytes("a")).isEqualTo("$1\\ = 1;\naaa\n$1\\ = 2;\n");
    }

    @Test
    void aMissShowsTheNearestLineWithItsWhitespace() throws IOException {
        project.seen("t.c", "\t\treturn 7;\n");
        project.seen("u.c", "int f() {\n  int total = 0;\n  return total;\n}\n");

        assertThat(project.failure("fs.edit", "path", "t.c", "old_string", "        return 7;", "new_string", "x"))
                .contains("line 1", "\"\\t\\treturn 7;\\n\"", "2 tabs, not 8 spaces");
        assertThat(project.failure(
                        "fs.edit",
                        "path",
                        "u.c",
                        "old_string",
                        "f() {\n  int total = 1;\n  return total;",
                        "new_string",
                        "x"))
                .contains("line 2", "total = 0");
        assertThat(project.failure("fs.edit", "path", "u.c", "old_string", "return totals", "new_string", "x"))
                .contains("line 3");
        assertThat(project.failure("fs.edit", "path", "u.c", "old_string", "#pragma once", "new_string", "x"))
                .contains("No line");
    }

    @Test
    void lineEndsAndTheByteOrderMarkStay() throws IOException {
        project.seen("b.cpp", BOM + "int a;\r\nint b;\r\n");

        project.edit("b.cpp", "int a;\nint b;", "int a;\nint c;\nint b;");
        project.edit("b.cpp", "\uFEFFint a;", "\uFEFFlong a;");
        assertThat(project.bytes("b.cpp")).isEqualTo(BOM + "long a;\r\nint c;\r\nint b;\r\n");

        project.write("b.cpp", "x\ny\n");
        assertThat(project.bytes("b.cpp")).isEqualTo(BOM + "x\r\ny\r\n");
    }

    @Test
    void aLinkStaysAndItsTargetChangesWithItsMode() throws IOException {
        project.put("real.h", "one\n");
        project.chmod("real.h", 02750);
        Files.createSymbolicLink(project.file("alias.h"), Path.of("real.h"));
        project.ok("fs.read", "path", "alias.h");

        project.edit("alias.h", "one", "two");

        assertThat(project.file("alias.h")).isSymbolicLink();
        assertThat(project.snapshot()).containsEntry("real.h", "2750 two\n").hasSize(3);
    }

    @Test
    void aLinkOutOfTheProjectIsJudgedByItsTarget() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.h"), "one\n");
        Files.createSymbolicLink(project.file("alias.h"), outside);
        project.ok("fs.read", "path", "alias.h");

        assertThat(List.of(
                        project.call("fs.write", "path", "alias.h", "content", "two"),
                        project.call("fs.patch", "patch", "--- a/alias.h\n+++ b/alias.h\n@@ -1 +1 @@\n-one\n+two\n"),
                        project.call("fs.patch", "patch", "--- /dev/null\n+++ b/../new.h\n@@ -0,0 +1 @@\n+two\n")))
                .allMatch(result -> result.status() == ToolResult.Status.DENIED);
        assertThat(outside).hasContent("one");
    }

    @Test
    void writingMakesFoldersButReplacesNone() throws IOException {
        project.put("plain", "");
        project.write("new/deep/ü.h", "é");

        assertThat(project.file("new/deep/ü.h")).usingCharset(UTF_8).hasContent("é");
        assertThat(project.mode("new/deep/ü.h")).isEqualTo(project.mode("plain"));
        assertThat(project.write("new/deep/ü.h", "é").path("changed_files")).isEmpty();
        assertThat(project.failure("fs.write", "path", "new", "content", "")).contains("it is a folder");
        assertThat(project.failure("fs.write", "path", "plain/x", "content", ""))
                .contains("plain is not a folder");
    }
}
