package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code air check} on the examples, in a folder with spaces and non-ASCII letters and in the C locale. */
@Execution(ExecutionMode.CONCURRENT)
class CheckTest {
    private static final String PASSING = "ring-buffer";

    private Path folder;
    private Air air;

    @BeforeEach
    void prepare(@TempDir Path temporary) {
        folder = temporary.resolve("größe und 容量");
        air = new Air(folder).inThisJvm().with("LC_ALL", "C");
        air.needs("cmake", "c++", "git", "sqlite3");
    }

    @Slow
    @Test
    void theUnpackedTarballChecksThroughALinkAndRecordsAllThatItDid() throws IOException {
        useExample(PASSING);
        Path link = Files.createSymbolicLink(
                Disk.makeFolder(folder.resolve("bin")).resolve("air"), Path.of("../unpacked/bin/air"));
        unpack();
        air.other(
                        "sh",
                        "-c",
                        "echo 'int unused() { int *p = nullptr; return *p; }' >> src/ring_buffer.cpp; git init -q; git add -A")
                .expect(0);
        String before = air.other("git", "status", "--porcelain").out();

        JsonNode check = air.from(link).json("check");

        assertThat(check.path("steps").findValuesAsText("name"))
                .containsExactly("configure", "build", "test", "analyze");
        assertThat(check.path("tests").findValuesAsText("status")).containsExactly("passed", "passed", "passed");
        assertThat(air.other("git", "status", "--porcelain").out()).isEqualTo(before);
        air.needs("cppcheck");
        String session = check.path("session_id").asText();
        assertThat(air.sql(session, "SELECT tool_name FROM tool_runs WHERE status = 'ok' ORDER BY rowid"))
                .containsExactly("cpp.check", "cpp.configure", "cpp.build", "cpp.test", "cpp.analyze");
        assertThat(
                        air.sql(
                                session,
                                "SELECT c.exit_code FROM command_runs c JOIN artifacts a ON a.command_run_id = c.id GROUP BY c.id"))
                .as("configuring, building, testing, and analysing each of two files")
                .containsExactly("0", "0", "0", "0", "0");
        assertThat(air.sql(session, "SELECT file, code FROM diagnostics"))
                .containsExactly("src/ring_buffer.cpp|nullPointer");
        assertThat(air.sql(session, "SELECT claim FROM evidence_refs WHERE length(location_json ->> 'tree') = 64"))
                .containsExactly("cpp.check passed; 3 of 3 tests passed");
        air.inThisJvm().json("session", "verify");
    }

    @Test
    void theReportNamesAFailedTestAndQuotesItsLine() {
        useExample("median-failing");

        Air.Result result = air.run("check", "--no-analysis").expect(1);

        assertThat(result.out()).startsWith("""
                test/median_test.cpp:28: error: check failed: median({4, 1, 3, 2}) is 2, not 2.5
                    28 |         EXPECT(median({4, 1, 3, 2}), 2.5);

                test failed: even_count

                """).endsWith("failed: 1 error, 1 of 2 tests passed\n");
        assertThat(result.err()).isEmpty();
        String log = result.out().replaceAll("(?s).*air artifact cat (\\w+).*", "$1");
        assertThat(air.run("artifact", "cat", log).expect(0).out()).contains("Start 2: even_count");
    }

    @Test
    void theReportShowsNotesAndAPartialCheckIsRecordedAsOne() {
        useExample(PASSING);
        air.needs("cppcheck");
        air.other(
                        "sh",
                        "-c",
                        "printf '#include <string>\\nbool none(const std::string s) { return s.empty(); }\\n' >> src/ring_buffer.cpp")
                .expect(0);

        assertThat(air.run("check", "--test", "wraps").expect(0).out())
                .containsPattern("ring_buffer.cpp:\\d+:\\d+: note: .* \\[passedByValue]")
                .contains("partial: only tests that match wraps were run")
                .endsWith("passed (partial check): 1 note, 1 of 1 test passed\n");
        String session = air.json("session", "verify").path("session_id").asText();
        assertThat(air.sql(session, "SELECT claim FROM evidence_refs WHERE location_json ->> 'partial'"))
                .containsExactly("cpp.check passed (partial check); 1 of 1 tests passed");
    }

    @Test
    void theReportPointsAtACompileError() throws IOException {
        useExample(PASSING);
        Files.writeString(
                air.project().resolve("src/ring_buffer.cpp"),
                "\uFEFFint size() {\r\n\treturn head; // \u001b[2J\r\n}\r\n");

        assertThat(air.run("check").expect(1).out())
                .containsPattern("src/ring_buffer.cpp:2:16: error: .head. was not declared")
                .contains("""
                     2 |         return head; // \\u001b[2J
                       |                ^
                """)
                .endsWith("failed: 1 error, no test ran\n");
    }

    @Test
    void aTerminalGetsProgressColourAndTheQuestion() {
        useExample(PASSING);
        air.needs("script");
        air.with("TERM", "xterm");

        String shown = air.other("sh", "-c", """
                { until grep -qs 'Allow?' ../screen; do sleep 0.1; done; echo y; } |
                    script -qefc '"$AIR" check --no-analysis --permissions careful' ../screen""").expect(0).out();

        assertThat(shown)
                .containsOnlyOnce("Allow? ")
                .containsPattern("\r\u001b\\[K.*cpp\\.build")
                .contains("\u001b[32mpassed");
    }

    @Test
    void withoutTheCppJarNothingCanCheckAndItsEventsStillList() throws IOException {
        useExample(PASSING);
        air.json("cpp", "configure");
        JsonNode recorded =
                air.run("events", "list", "--type", "cpp.*", "--json").json();
        String payload = Json.write(recorded.path("payload"));

        air.withoutBuiltIn("air-toolchain-cpp.jar");

        assertThat(air.run("check").expect(2).err()).contains("nothing can check this project");
        air.run("events", "emit", "cpp.configure.completed", "--payload", payload)
                .expect(1);
        air.run("events", "emit", "cpp.configure.completed", "--payload", payload, "--dev")
                .expect(1);
        assertThat(air.run("events", "list", "--type", "cpp.*", "--json").jsonLines())
                .containsExactly(recorded);
    }

    @ParameterizedTest
    @CsvSource({"INT, 130, cancelled", "KILL, 137, interrupted"})
    void aSignalStopsTheTestsAndEveryRunGetsItsEnd(String signal, int exitCode, String errorKind) throws Exception {
        Path pidFile = air.project().resolve("pid");
        Files.writeString(air.project().resolve("hang.sh"), "echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600");
        Files.writeString(air.project().resolve("CMakeLists.txt"), """
                cmake_minimum_required(VERSION 3.20)
                project(hang NONE)
                enable_testing()
                add_test(NAME hang COMMAND sh hang.sh WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
                """);
        // A shell that starts a build in the background makes all of it ignore INT.
        ProcessBuilder command = air.command("check");
        command.command().addAll(0, List.of("env", "--default-signal=INT"));
        Process check = command.start();
        while (check.isAlive() && !Files.exists(pidFile)) {
            Thread.sleep(20);
        }
        ProcessHandle test = ProcessHandle.of(
                        Long.parseLong(Files.readString(pidFile).strip()))
                .orElseThrow();

        air.other("sh", "-c", "kill -s " + signal + " " + check.pid()).expect(0);

        assertThat(check.waitFor()).isEqualTo(exitCode);
        for (int tries = 0; tries < 1000 && test.info().command().isPresent(); tries++) {
            Thread.sleep(20);
        }
        assertThat(test.info().command()).isEmpty();
        String session = air.json("session", "verify").path("session_id").asText();
        assertThat(air.sql(
                        session,
                        "SELECT tool_name, error_json ->> 'kind' FROM tool_runs WHERE status != 'ok' ORDER BY rowid"))
                .containsExactly("cpp.check|" + errorKind, "cpp.test|" + errorKind);
        String log = air.sql(session, "SELECT combined_artifact_id FROM command_runs WHERE command LIKE 'ctest%'")
                .get(0);
        assertThat(air.run("artifact", "cat", log).out()).contains("Start 1: hang");
    }

    private void useExample(String name) {
        air.other("cp", "-R", Air.INSTALL.resolve("docs/examples/" + name) + "/.", ".")
                .expect(0);
    }

    private Path unpack() {
        Path target = Disk.makeFolder(folder.resolve("unpacked"));
        air.other(
                        "sh",
                        "-c",
                        "tar -xzf \"$0\"-*.tar.gz --strip-components 1 -C \"$1\"",
                        Air.INSTALL.toString(),
                        target.toString())
                .expect(0);
        return target;
    }
}
