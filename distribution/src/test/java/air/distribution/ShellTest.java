package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code shell.run} through the command line: what it leaves behind, and what it costs. */
@Execution(ExecutionMode.CONCURRENT)
class ShellTest {

    /** Two seconds after INT and two after TERM, and two more for all to be gone. */
    private static final Duration GONE_WITHIN = Duration.ofSeconds(6);

    private static final long FLOOD_BYTES = Long.getLong("air.flood", 150_000_000);

    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder).inThisJvm();
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"timeout, 1, timeout", "INT, 130, cancelled", "KILL, 137, interrupted"})
    void noProcessOfANinjaBuildIsLeft(String ending, int exitCode, String errorKind) throws Exception {
        air.needs("ninja", "sqlite3");
        Files.writeString(air.project().resolve("job.sh"), """
                sleep 600 &
                echo $$ $! > $1.tmp && mv $1.tmp $1.pids
                wait
                """);
        Files.writeString(air.project().resolve("build.ninja"), """
                rule job
                  command = $wrapper sh job.sh $out
                build plain: job
                build grouped: job
                  wrapper = timeout 600
                build detached: job
                  wrapper = setsid --wait
                build stubborn: job
                  wrapper = trap '' INT TERM HUP;
                """);
        String line = "echo building; ninja -j 4 & echo $$ $! > shell.pids; wait";
        ProcessBuilder command = air.command(arguments(line, ending.equals("timeout") ? 3000 : 600_000));
        // A shell that starts a build in the background makes all of it ignore INT.
        command.command().addAll(0, List.of("env", "--default-signal=INT"));
        Process run = command.start();
        List<ProcessHandle> processes = new ArrayList<>();
        for (String name : List.of("plain", "grouped", "detached", "stubborn", "shell")) {
            processes.addAll(awaitProcesses(run, air.project().resolve(name + ".pids")));
        }
        run.descendants().filter(process -> !processes.contains(process)).forEach(processes::add);

        if (!ending.equals("timeout")) {
            air.other("sh", "-c", "kill -s " + ending + " " + run.pid()).expect(0);
        }

        assertThat(run.waitFor()).isEqualTo(exitCode);
        long deadline = System.nanoTime() + GONE_WITHIN.toNanos();
        while (processes.stream().anyMatch(ShellTest::isRunning) && System.nanoTime() < deadline) {
            Thread.sleep(20);
        }
        assertThat(processes).hasSizeGreaterThanOrEqualTo(10).noneMatch(ShellTest::isRunning);
        String session = air.json("session", "verify").path("session_id").asText();
        assertThat(air.sql(session, "SELECT error_json ->> 'kind' FROM tool_runs"))
                .containsExactly(errorKind);
        String log =
                air.sql(session, "SELECT stdout_artifact_id FROM command_runs").get(0);
        assertThat(air.run("artifact", "cat", log).out()).startsWith("building\n");
    }

    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"yes '[12/900] Building CXX object src/a.cpp.o'", "tr '\\0' x </dev/zero"})
    void outputLargerThanTheHeapIsKeptAndDigested(String flood) {
        String half = flood + " | head -c " + FLOOD_BYTES / 2;

        JsonNode output = air.withHeap("128m")
                .inAProcess(arguments(half + "; printf ' error: boom '; " + half, 600_000))
                .expect(0)
                .json()
                .path("output");

        assertThat(output.path("stdout").asText())
                .contains(String.format(Locale.ROOT, "%,d bytes", FLOOD_BYTES + 13), " error: boom ")
                .hasSizeLessThan(32 << 10);
    }

    @Test
    void aBackgroundChildThatFloodsThePipeDoesNotFillTheHeap() {
        Air.Result result = air.withHeap("48m")
                .inAProcess(arguments("cat /dev/zero & sleep 0.05; echo done >&2", 60_000))
                .expect(0);

        assertThat(result.out()).contains("\"done\\n\"");
        assertThat(result.err()).isEmpty();
    }

    @Test
    void verboseShowsOutputWhileTheCommandRuns() {
        String input = input("echo $((6 * 7)); until grep -qx 42 shown; do sleep 0.05; done", 60_000);

        Air.Result result =
                air.other("sh", "-c", "\"$AIR\" tool run shell.run --yes --verbose --input \"$0\" 2>shown", input);

        assertThat(result.exitCode()).isZero();
    }

    private static List<ProcessHandle> awaitProcesses(Process run, Path pids) throws Exception {
        while (run.isAlive() && !Files.exists(pids)) {
            Thread.sleep(20);
        }
        return Stream.of(Files.readString(pids).strip().split(" "))
                .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
                .toList();
    }

    /** A zombie counts as alive, but has no command. */
    private static boolean isRunning(ProcessHandle process) {
        return process.info().command().isPresent();
    }

    private static String[] arguments(String line, int timeoutMillis) {
        return new String[] {"tool", "run", "shell.run", "--yes", "--json", "--input", input(line, timeoutMillis)};
    }

    private static String input(String line, int timeoutMillis) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("command", line)
                .put("timeout_ms", timeoutMillis)
                .toString();
    }
}
