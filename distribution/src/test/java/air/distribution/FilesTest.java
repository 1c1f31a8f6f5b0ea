package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.sessions.Producer;
import air.host.tools.Call;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The file tools through the command line, with real processes that die, fail and compete. */
@Execution(ExecutionMode.CONCURRENT)
class FilesTest {
    private static final String PATCH = """
            --- a/gone
            +++ /dev/null
            @@ -1 +0,0 @@
            -old
            --- a/a
            +++ b/a
            @@ -1 +1 @@
            -old
            +new
            --- /dev/null
            +++ b/made/n
            @@ -0,0 +1 @@
            +new
            --- a/z
            +++ b/z
            @@ -1 +1 @@
            -old
            +new
            """;
    private static final String OLD_SHA256 = "01d09d19c2139a46aebfb577780d123d7396e97201bc7ead210a2ebff8239dee";
    private static final Map<String, String> OLD = Map.of("gone", "old\n", "a", "old\n", "z", "old\n");
    private static final Map<String, String> NEW = Map.of("a", "new\n", "made", "", "made/n", "new\n", "z", "new\n");

    @TempDir
    private Path folder;

    private Air air;

    @BeforeEach
    void start() {
        air = new Air(folder).inThisJvm();
    }

    @Test
    void aUserEditsAndRestoresWhateverTheirGitIsSetTo() throws IOException {
        air.needs("git");
        Path file =
                Files.writeString(Disk.makeFolder(air.project().resolve("src")).resolve("a.cpp"), "int a;\r\n");
        Files.writeString(folder.resolve("user/.gitconfig"), "[core]\nautocrlf = input\n[commit]\ngpgsign = true\n");
        air.with("GIT_DIR", folder.resolve("elsewhere").toString());
        air.json("tool", "run", "fs.read", "--input", "{\"path\": \"src/a.cpp\"}");
        air.json(
                "tool",
                "run",
                "fs.edit",
                "--input",
                "{\"path\": \"src/a.cpp\", \"old_string\": \"int\", \"new_string\": \"long\"}");
        Files.writeString(file, "mine");

        assertThat(air.run("restore", "file", "src/a.cpp").expect(1).out()).contains("kept src/a.cpp", "--force");
        assertThat(air.other("sh", "-c", "cd src && $AIR restore file a.cpp --force")
                        .expect(0)
                        .out())
                .contains("restored src/a.cpp");

        assertThat(Files.readString(file)).isEqualTo("int a;\r\n");
        assertThat(air.other(
                                "sh",
                                "-c",
                                "unset GIT_DIR; cd .air/local/backups && git fsck --strict && git log --format=%s")
                        .expect(0)
                        .out())
                .isEqualTo("fs.restore src/a.cpp\nfs.edit src/a.cpp\n");
        assertThat(folder.resolve("elsewhere")).doesNotExist();
    }

    @Test
    void anImportedObservationPermitsNothing() throws IOException {
        Files.writeString(air.project().resolve("a"), "old\n");
        var payload =
                Json.object().put("path", "a").put("sha256", OLD_SHA256).put("observed_at", "2026-01-01T00:00:00Z");
        air.json("events", "emit", "fs.observed", "--payload", payload.toString());

        assertThat(air.run("tool", "run", "fs.write", "--input", "{\"path\": \"a\", \"content\": \"x\"}")
                        .expect(1)
                        .err())
                .contains("has not been read");
    }

    @Test
    void nobodyIsAskedAboutACallThatMustFail() throws IOException {
        Path file =
                Files.writeString(Disk.makeFolder(air.project().resolve("d")).resolve("a"), "1\n");
        String write = "{\"path\": \"d/a\", \"content\": \"x\"}";
        String edit = "{\"path\": \"d/a\", \"old_string\": \"x\", \"new_string\": \"y\"}";
        String patch = Json.object()
                .put("patch", "--- a/d/a\n+++ b/d/a\n@@ -1 +1 @@\n-x\n+y\n")
                .toString();

        assertThat(carefully("fs.edit", edit).expect(1).err()).contains("has not been read");
        air.json("tool", "run", "fs.read", "--input", "{\"path\": \"d/a\"}");
        assertThat(carefully("fs.edit", edit).expect(1).err()).contains("is not in d/a");
        assertThat(carefully("fs.patch", patch).expect(1).err()).contains("does not apply");
        assertThat(carefully("fs.write", write.replace("d/a", "d")).expect(1).err())
                .contains("it is a folder");
        carefully("fs.write", write).expect(3);
        Files.writeString(file, "2\n");
        assertThat(carefully("fs.write", write).expect(1).err()).contains("has changed since");
    }

    @Slow
    @Test
    void whatTheSystemForbidsIsNamedAsTheCause() {
        air.needs("setpriv");

        // Root obeys the modes of files once it has lost these two capabilities.
        Air.Result result = air.other("sh", "-c", """
                mkdir closed fixed; touch closed/a kept; chmod 000 closed; chmod 555 fixed; chmod 444 kept
                trap 'chmod 755 closed fixed' EXIT
                [ "$(id -u)" != 0 ] || plain='setpriv --bounding-set -dac_override,-dac_read_search'
                $plain "$AIR" tool run fs.grep --input '{"pattern": "x", "path": "closed/a"}'
                $plain "$AIR" tool run fs.write --input '{"path": "fixed/new/a", "content": "x"}'
                $plain "$AIR" tool run fs.read --input '{"path": "kept"}'
                $plain "$AIR" tool run fs.write --permissions careful --hold --input '{"path": "kept", "content": "x"}'
                """);

        assertThat(result.expect(1).err())
                .containsPattern("closed/a.*permission denied")
                .contains("cannot change fixed/new/a", "fixed is write-protected", "kept is write-protected")
                .doesNotContain("does not exist", ".tmp");
    }

    @Test
    void aPatchThatIsKilledHalfwayIsUndone() throws IOException {
        patchWithFault("mkdir", "made", "signal=KILL");
        assertThat(files())
                .containsEntry("a", "new\n")
                .containsEntry("z", "old\n")
                .doesNotContainKey("gone");

        assertThat(outcome().path("type").asText()).isEqualTo("fs.change.failed");

        assertThat(files()).isEqualTo(OLD);
        air.run("restore", "file", "a").expect(2);
    }

    @Slow
    @Test
    void aPatchThatIsKilledAfterItsLastFileStands() throws IOException {
        patchWithFault("fsync", "made", "signal=KILL");

        assertThat(outcome().path("type").asText()).isEqualTo("fs.change.completed");

        assertThat(files()).isEqualTo(NEW);
        air.json("restore", "time", "1h");
        assertThat(files()).isEqualTo(OLD);
    }

    @Slow
    @Test
    void recoveryLeavesWhatTheUserWroteAfterTheCrash() throws IOException {
        patchWithFault("mkdir", "made", "signal=KILL");
        Files.writeString(air.project().resolve("a"), "mine\n");

        assertThat(outcome().at("/payload/not_rolled_back")).hasToString("[\"a\"]");

        assertThat(files()).isEqualTo(Map.of("gone", "old\n", "a", "mine\n", "z", "old\n"));
    }

    @Slow
    @Test
    void aPatchThatFillsTheDiskHalfwayIsUndoneAtOnce() throws IOException {
        Air.Result result = patchWithFault("mkdir", "made", "error=ENOSPC");

        assertThat(result.expect(1).err()).contains("nothing was changed", "No space left on device");
        assertThat(files()).isEqualTo(OLD);
    }

    /** Had the search opened the database, its locks would be gone, and the other process would delete the log. */
    @Slow
    @Test
    void searchingEverythingWhileAnotherProcessWritesLosesNoEvent() throws Exception {
        int rounds = 3;
        int events = 1500;
        int searches = 0;
        air.json(
                "events",
                "ingest",
                Workload.write(folder.resolve("first.ndjson"), "first", 10).toString());
        try (Host host = air.openHost()) {
            Call user = Call.of(
                    Producer.user(host.sessionForWork(Workload.SESSION), "test", Event.Origin.HOST), () -> false);
            JsonNode input = Air.parse("{\"pattern\": \"SQLite\", \"include_ignored\": true}");
            long accepted = 0;
            for (int round = 0; round < rounds; round++) {
                Path lines = Workload.write(folder.resolve("input.ndjson"), "w" + round, events);
                Path report = folder.resolve("report.json");
                Process writer = air.command("events", "ingest", "--json", lines.toString())
                        .redirectOutput(report.toFile())
                        .start();
                do {
                    JsonNode found = host.tools().call(user, "fs.grep", input).orElseThrow();
                    assertThat(found.at("/skipped/withheld").asInt()).isGreaterThanOrEqualTo(3);
                    searches++;
                } while (!writer.waitFor(50, TimeUnit.MILLISECONDS));
                accepted += Air.parse(Files.readString(report)).path("accepted").asLong();
            }
            host.tools().call(user, "fs.grep", input).orElseThrow();

            // Another process reads, while this one's last commits are still only in the write-ahead log.
            List<JsonNode> stored = air.inAProcess("events", "list", "--session", Workload.SESSION, "--json")
                    .expect(0)
                    .jsonLines();
            assertThat(stored)
                    .filteredOn(event -> event.at("/payload/tool_name").asText().equals("fs.grep")
                            && event.path("type").asText().equals("tool.started"))
                    .hasSize(searches + 1);
            assertThat(accepted).isGreaterThanOrEqualTo((long) rounds * events);
            assertThat(stored)
                    .filteredOn(event -> event.path("id").asText().matches("w[0-9].*"))
                    .hasSize((int) accepted);
        }
        assertThat(air.json("session", "verify", Workload.SESSION).path("problems"))
                .isEmpty();
    }

    /** Exits with 3 where it would ask. */
    private Air.Result carefully(String tool, String input) {
        return air.run("tool", "run", tool, "--permissions", "careful", "--hold", "--input", input);
    }

    /** Applies the patch under strace, which strikes at the first such system call on a path of the project. */
    private Air.Result patchWithFault(String call, String path, String fault) throws IOException {
        air.needs("strace");
        var input = Json.object().put("patch", PATCH);
        for (var file : OLD.entrySet()) {
            Files.writeString(air.project().resolve(file.getKey()), file.getValue());
            input.withObjectProperty("expected_existing_sha256").put(file.getKey(), OLD_SHA256);
        }
        ProcessBuilder command = air.command("tool", "run", "fs.patch", "--input", input.toString());
        String calls = "/^" + call;
        command.command()
                .addAll(
                        0,
                        List.of(
                                "strace",
                                "-f",
                                "-o",
                                "/dev/null",
                                "-P",
                                air.project().toRealPath().resolve(path).toString(),
                                "-e",
                                "trace=" + calls,
                                "-e",
                                "inject=" + calls + ":" + fault));
        return air.finish(command);
    }

    /** Lets Air recover, and gives the event that settled the change. */
    private JsonNode outcome() {
        assertThat(air.json("session", "verify").path("problems")).isEmpty();
        List<JsonNode> events = air.run("events", "list", "--type", "fs.change.*", "--json")
                .expect(0)
                .jsonLines();
        assertThat(events).hasSize(2);
        return events.get(1);
    }

    private Map<String, String> files() throws IOException {
        var files = new TreeMap<String, String>();
        try (Stream<Path> all = Files.walk(air.project())) {
            for (Path path : all.skip(1)
                    .filter(path -> !path.startsWith(air.project().resolve(".air")))
                    .toList()) {
                files.put(
                        air.project().relativize(path).toString(),
                        Files.isDirectory(path) ? "" : Files.readString(path));
            }
        }
        return files;
    }
}
