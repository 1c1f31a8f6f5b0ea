package air.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolResult;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RestoreTest extends ProjectTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    @Test
    void aSessionsFilesGoBackButTheUsersLaterWorkStays() throws IOException {
        project.seen("a.cpp", "original\n");
        Files.createDirectory(project.file("was-empty"));
        Map<String, String> original = project.snapshot();
        project.write("a.cpp", "agent\n");
        project.write("was-empty/new/n.cpp", "new\n");
        project.put("a.cpp", "user\n");

        CommandOutput output = project.restoreSession(false);

        assertThat(output.succeeded()).isFalse();
        assertThat(output.lines())
                .contains("kept a.cpp: someone else has changed it since", "removed was-empty/new/n.cpp");
        assertThat(project.bytes("a.cpp")).isEqualTo("user\n");

        assertThat(project.restoreSession(true).succeeded()).isTrue();
        assertThat(project.snapshot()).isEqualTo(original);
        assertThat(project.restoreSession(false).lines()).containsExactly("There is nothing to restore.");

        project.restore("file", "path", "a.cpp");
        assertThat(project.bytes("a.cpp")).isEqualTo("user\n");
    }

    @Test
    void theUsersWorkBetweenTwoChangesIsFlaggedToo() throws IOException {
        project.seen("a", "1\n");
        project.edit("a", "1", "2");
        project.seen("a", "2\nuser\n");
        project.edit("a", "2", "3");

        assertThat(project.restoreSession(false).json().at("/files/0/action").asText())
                .isEqualTo("conflict");
        assertThat(project.bytes("a")).isEqualTo("3\nuser\n");
    }

    @Test
    void aTimeSelectsLaterChangesAndUndoesARestore() throws IOException {
        at(NOON);
        project.write("a", "noon");
        at(NOON.plusSeconds(3600));
        project.write("a", "one");
        project.write("b", "one");
        Map<String, String> atOne = project.snapshot();
        Files.setLastModifiedTime(project.file("a"), FileTime.from(NOON));
        at(NOON.plusSeconds(7200));

        CommandOutput preview = project.restore("time", "timestamp", "90m", "dry_run", true);
        assertThat(preview.lines()).contains("-one", "+noon", "would restore a", "would remove b");
        assertThat(project.snapshot()).isEqualTo(atOne);

        CommandOutput restored = project.restore("time", "timestamp", "2026-03-01T15:00:00+02:00");
        assertThat(project.bytes("a")).isEqualTo("noon");
        assertThat(project.file("b")).doesNotExist();
        assertThat(Files.getLastModifiedTime(project.file("a"))).isGreaterThan(FileTime.from(NOON));
        assertThat(project.failure("fs.write", "path", "a", "content", "x")).contains("has changed since it was read");

        assertThat(restored.lines()).contains("To undo this: air restore time 2026-03-01T14:00:00Z");
        project.restore("time", "timestamp", "2026-03-01T14:00:00Z");
        assertThat(project.snapshot()).isEqualTo(atOne);
    }

    @Test
    void gitAcceptsTheBackupsAndMayPackThem() throws Exception {
        restart(TestHost.Builder::consenting);
        String text =
                IntStream.range(0, 9000).mapToObj(i -> "line " + i + ";\n").collect(joining());
        project.seen("src/a.cpp", text);
        project.seen(".git/config", "x");
        project.put("src/.gitattributes", "* text eol=crlf\n");
        Map<String, String> original = project.snapshot();
        for (int i = 0; i < 6; i++) {
            project.edit("src/a.cpp", "line " + i + ";", "a longer line " + i);
        }
        project.write(".git/config", "y");
        project.write(".gitmodules", "[submodule \"../x\"]\nurl = -x\n");
        project.write("src.x", "sorts before the folder");
        project.write("../outside", "z");

        assertThat(project.gitInBackups("fsck", "--strict")).isEmpty();
        assertThat(project.gitInBackups("log", "--format=%s", "--reverse"))
                .startsWith("fs.edit src/a.cpp\n")
                .hasLineCount(10);
        assertThat(project.gitInBackups("show", "HEAD~9:before/src/a.cpp")).isEqualTo(text);

        project.gitInBackups("gc", "-q", "--aggressive", "--prune=now");
        project.write("later", "x");
        assertThat(project.restoreSession(false).succeeded()).isTrue();

        assertThat(project.snapshot()).isEqualTo(original);
        assertThat(folder.resolve("outside")).doesNotExist();
        assertThat(project.gitInBackups("fsck", "--strict")).isEmpty();
        assertThat(project.gitInBackups("log", "--oneline")).hasLineCount(12);
    }

    @Test
    void aDamagedBackupIsNotRestored() throws Exception {
        project.seen("a", "original");
        project.write("a", "changed");
        String blob = project.gitInBackups("rev-parse", "HEAD:before/a").strip();
        project.put(".air/local/backups/.git/objects/" + blob.substring(0, 2) + "/" + blob.substring(2), "junk");

        assertThatThrownBy(() -> project.restore("file", "path", "a")).hasMessageContaining("cannot read the backups");
        assertThat(project.bytes("a")).isEqualTo("changed");
    }

    @Test
    void backupsThatCameWithTheProjectWaitForTrustButNewWorkRuns() throws Exception {
        project.write("a", "theirs");
        Path clone = Files.createDirectories(folder.resolve("clone/project/.air/local"));
        project.run("cp", "-r", ".air/local/backups", clone.toString());

        try (var other = new Project(folder.resolve("clone"))) {
            other.put("a", "theirs");
            assertThatThrownBy(() -> other.restore("file", "path", "a", "force", true))
                    .hasMessageContaining("air trust");
            other.write("b", "mine");
            assertThat(other.restore("file", "path", "b").lines()).contains("removed b");
            assertThat(other.bytes("a")).isEqualTo("theirs");
        }
    }

    @Test
    void restoringNeedsPermissionToWriteButAPreviewDoesNot() throws IOException {
        project.write("a", "x");
        restart(host -> host.permissions("read-only"));

        assertThat(project.restore("file", "path", "a", "dry_run", true).lines())
                .contains("would remove a");
        assertThatThrownBy(() -> project.restore("file", "path", "a"))
                .isInstanceOfSatisfying(
                        AirException.class, e -> assertThat(e.error().kind()).isEqualTo("permission_error"));
        assertThat(project.bytes("a")).isEqualTo("x");
    }

    @Test
    void whatNamesNoBackupIsExplained() {
        assertThat(project.restore("time", "timestamp", "2026-01-01").lines())
                .containsExactly("There is nothing to restore.");
        assertThatThrownBy(() -> project.restore("time", "timestamp", "noon"))
                .hasMessageContaining("noon is not a time");
        assertThatThrownBy(() -> project.restore("file", "path", "a")).hasMessageContaining("no backup of a");
        assertThatThrownBy(() -> project.restore("session", "id", "s"))
                .hasMessageContaining("no backup from a session s");
    }

    @Test
    void anUnknownAsOfIsBadInput() {
        project.write("a", "x");

        AirError error =
                project.call("fs.restore", "path", "a", "as_of", "1".repeat(40)).error();

        assertThat(error.kind()).isEqualTo(ErrorKinds.USAGE);
        assertThat(error.message()).contains("as_of names no backup");
    }

    @Test
    void aRenameIsUndoneWholeByEitherNameAndSoIsItsUndoing() throws IOException {
        project.seen("old name", "x\n");
        project.seen("other", "y\n");
        project.ok("fs.patch", "patch", rename("old name", "new") + rename("other", "unrelated"));
        Map<String, String> renamed = project.snapshot();

        for (String name : List.of("new", "old name")) {
            assertThat(project.restore("file", "path", name).lines()).contains("removed new", "restored old name");
            assertThat(project.snapshot()).containsOnlyKeys("", "old name", "unrelated");
            project.restore("file", "path", name);
            assertThat(project.snapshot()).isEqualTo(renamed);
        }
    }

    @Test
    void aChainOfRenamesIsUndoneWhole() throws IOException {
        project.seen("a", "1\n");
        project.seen("b", "2\n");
        Map<String, String> original = project.snapshot();
        project.ok("fs.patch", "patch", rename("a", "b") + rename("b", "c"));

        project.restore("file", "path", "c");

        assertThat(project.snapshot()).isEqualTo(original);
    }

    @Test
    void aRenamedFileStaysWhileItsFirstNameIsTaken() throws IOException {
        project.seen("a", "1\n");
        project.ok("fs.patch", "patch", rename("a", "b"));
        project.ok("fs.patch", "patch", rename("b", "c"));
        project.put("a", "user\n");

        assertThat(project.restoreSession(false).json().findValuesAsText("conflict"))
                .containsExactly("changed", "renamed");
        assertThat(project.bytes("c")).isEqualTo("1\n");

        project.restoreSession(true);
        assertThat(project.snapshot()).containsOnlyKeys("", "a");
        assertThat(project.bytes("a")).isEqualTo("1\n");
    }

    @Test
    void whatStandsInAFilesWayIsAConflictEvenWithForce() throws IOException {
        for (String name : List.of("d/x", "f", "g")) {
            project.seen(name, "1\n");
            project.ok("fs.patch", "patch", "--- a/" + name + "\n+++ /dev/null\n@@ -1 +0,0 @@\n-1\n");
        }
        project.put("d", "user");
        project.write("f/agent", "x");
        project.put("f/user", "user");
        project.write("g/deep/agent", "x");

        CommandOutput preview = project.restore("time", "timestamp", "1h", "dry_run", true);
        CommandOutput restored = project.restoreSession(true);

        assertThat(preview.json().path("files")).isEqualTo(restored.json().path("files"));
        assertThat(restored.succeeded()).isFalse();
        assertThat(restored.json().findValuesAsText("conflict")).containsExactly("obstructed", "obstructed");
        assertThat(restored.lines()).contains("restored g").noneMatch(line -> line.contains("--force"));
        assertThat(project.snapshot()).containsOnlyKeys("", "d", "f", "f/user", "g");
    }

    @Test
    void aRuleAgainstWritingFilesThatStayBlocksNothing() throws IOException {
        List.of("a", "kept", "gone").forEach(name -> project.write(name, "agent"));
        project.put("kept", "user");
        Files.delete(project.file("gone"));
        project.rules("[{action: deny, path: kept, access: write}, {action: deny, path: gone, access: write}]");
        restart(host -> host);

        assertThat(project.restore("time", "timestamp", "1h").lines()).contains("removed a");
        assertThatThrownBy(() -> project.restore("time", "timestamp", "1h", "force", true))
                .hasMessageContaining("write kept");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aFileThatBecomesRestorableAfterPermissionIsNotWritten() throws Exception {
        project.write("a", "agent");
        project.put("a", "user");

        String input = "{\"path\": \"a\", \"as_of\": \"%s\"}"
                .formatted(project.gitInBackups("rev-parse", "HEAD").strip());

        ToolResult result = project.callWithMeddling("fs.restore", input, () -> project.put("a", "agent"));

        assertThat(result.error().message()).contains("a was changed by another program");
        assertThat(project.bytes("a")).isEqualTo("agent");
    }

    private static String rename(String from, String to) {
        return "diff --git a/%s b/%s\nrename from %s\nrename to %s\n".formatted(from, to, from, to);
    }

    private void at(Instant time) {
        restart(host -> host.clock(Clock.fixed(time, ZoneOffset.UTC)));
    }
}
