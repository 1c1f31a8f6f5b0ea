package air.distribution;

import static air.distribution.Team.await;
import static air.distribution.Team.call;
import static air.distribution.Team.shell;
import static air.distribution.Team.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import air.host.project.Disk;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers and schedulers that die, stall, ask or are told to stop. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class WorkersTest {

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "kill -KILL PID, process_exit_without_result",
        "kill -STOP PID, heartbeat_timeout",
        "echo noise > /proc/PID/fd/1, ipc_broken"
    })
    void aLostWorkerIsReplacedAndItsTaskMergedOnce(String mishap, String reason) {
        assumeTrue(!mishap.contains("/proc") || Files.exists(Path.of("/proc")));
        try (var team = new Team(
                folder,
                host -> host.setting("scheduler.heartbeat_timeout_ms", "4000")
                        .setting("scheduler.heartbeat_interval_ms", "200"))) {
            stallOnce(team);
            team.add("a");
            CompletableFuture<List<String>> run = team.start();
            await(() -> team.requests("a").size() == 2);
            String pid = team.fields("agent.started", "/pid").get(0);

            team.sh(mishap.replace("PID", pid));

            assertThat(run.join()).containsExactly("a completed 2");
            assertThat(team.fields("agent.lost", "/detection_reason")).containsExactly(reason);
            assertThat(ProcessHandle.of(Long.parseLong(pid))).isEmpty();
            assertMergedOnce(team);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "2, air.workspace.merge.Journal, applyOne, ''",
        "1, air.workspace.merge.Transfer, complete, z",
        "1, air.scheduler.tasks.TaskEvents, merged, z"
    })
    void aSchedulerThatIsKilledInAMergeCarriesOn(int call, String type, String method, String last) throws Exception {
        try (var team = new Team(folder)) {
            team.on("a", shell("echo more >> notes.txt; echo z > z.txt"));
            team.add("a");

            assertThat(Commits.killAt(call, type, method, team.cli.command("task", "run")))
                    .isEqualTo(call);

            assertThat(team.file("notes.txt")).hasContent("one\nmore");
            assertThat(Disk.read(team.file("z.txt")).orElse("").strip()).isEqualTo(last);
            assertThat(Team.states(team.cli.json("task", "run"))).containsExactly("a completed 1");
            assertThat(team.file("z.txt")).exists();
            assertMergedOnce(team);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL", "TERM"})
    void workersEndWithTheirSchedulerAndThatCostsNoBudget(String signal) throws Exception {
        try (var team = new Team(folder)) {
            stallOnce(team);
            team.add("a, constraints: {retry_budget: 0}");
            Process scheduler = team.cli.command("task", "run").start();
            try {
                await(() -> team.requests("a").size() == 2);
                team.sh("kill -" + signal + " " + scheduler.pid());
                scheduler.waitFor();
            } finally {
                scheduler.destroyForcibly();
            }
            String worker = team.fields("agent.started", "/pid").get(0);
            await(() -> team.sh("ps -o stat= -p " + worker + " || true").matches("(?s)\\s*(Z.*)?"));

            assertThat(Team.states(team.cli.json("task", "run"))).containsExactly("a completed 2");
            assertMergedOnce(team);
        }
    }

    @Test
    void aTimeoutFailsOneTaskAndACancellationStopsAnother() {
        try (var team = new Team(folder)) {
            team.on("slow", Turn.silence());
            team.on("unwanted", write("unwanted.txt", "x"), Turn.silence());
            team.add("slow, constraints: {hard_timeout_ms: 1500, retry_budget: 0}", "unwanted");
            CompletableFuture<List<String>> run = team.start();
            await(() -> team.requests("unwanted").size() == 2);

            team.command("task cancel", "{'id': 'unwanted'}");

            assertThat(run.join()).containsExactly("slow failed 1", "unwanted cancelled 1");
            assertThat(team.fields("task.failed", "/error/kind")).containsExactly("timeout");
            assertThat(team.file("unwanted.txt")).doesNotExist();
            team.air.events().assertInOrder("agent.cancelled", "workspace.abandoned");
        }
    }

    @Test
    void anApprovalParksOnlyItsTask() {
        try (var team = new Team(folder)) {
            team.air.write("tool.sh", "echo more >> notes.txt");
            team.on("asks", shell("sh tool.sh"));
            team.on("free", write("free.txt", "x"));
            team.add("asks", "free");

            assertThat(Team.states(team.cli
                            .inAProcess("task", "run", "--jobs", "1", "--json")
                            .expect(3)
                            .json()))
                    .containsExactly("asks blocked 1", "free completed 1");

            JsonNode result = team.cli.json(
                    "approve", team.cli.json("approvals").at("/0/approval_id").asText());

            assertThat(result.path("status").asText()).isEqualTo("completed");
            assertThat(team.list()).containsExactly("asks completed 1", "free completed 1");
            assertThat(team.file("notes.txt")).hasContent("one\nmore");
        }
    }

    @Test
    void aWorkerThatCannotGoOnAsksAndItsSuccessorHearsTheAnswer() {
        try (var team = new Team(folder)) {
            team.on(
                    "a",
                    request -> request.replies() > 0 || request.last().text().contains("Port 81")
                            ? Team.DONE
                            : call("task_block", "{'reason': 'Which port?'}"));
            team.add("a");

            assertThat(team.run()).containsExactly("a blocked 1");
            assertThat(team.run()).containsExactly("a blocked 1");
            assertThat(team.show("a").path("reason").asText()).isEqualTo("Which port?");
            assertThat(team.requests("a").get(0).toolNames())
                    .contains("task_block")
                    .doesNotContain("task_create");

            team.command("task retry", "{'id': 'a', 'note': 'Port 81'}");

            assertThat(team.run()).containsExactly("a completed 2");
        }
    }

    @Test
    void aModelHasOnlyItsTurns() {
        try (var team = new Team(folder)) {
            team.on("a", request -> call("fs_list", "{}"));
            team.add("a, constraints: {max_turns: 3, retry_budget: 0}");

            assertThat(team.run()).containsExactly("a failed 1");
            assertThat(team.requests("a")).hasSize(3);
        }
    }

    @Test
    void aChangeThatCannotBeVerifiedCompletesOnlyWithTheFallbackAndItsRisk() {
        try (var team = new Team(folder)) {
            team.on("lenient", write("lenient.txt", "x"));
            team.on("strict", write("strict.txt", "x"));
            team.add("lenient", "strict, verification: {fallback_allowed: false}, constraints: {retry_budget: 0}");

            assertThat(team.run()).containsExactly("lenient completed 1", "strict failed 1");

            JsonNode result =
                    team.air.events().single("task.completed").payload().path("worker_result_json");
            assertThat(result.at("/verification/0/status").asText()).isEqualTo("skipped");
            assertThat(result.at("/risks/0").asText()).contains("Risk: ");
            assertThat(result.path("evidence_refs")).isNotEmpty();
            assertThat(team.file("strict.txt")).doesNotExist();
        }
    }

    /** The first worker changes a file and then waits for ever. */
    private static void stallOnce(Team team) {
        var stalled = new AtomicBoolean();
        team.on(
                "a",
                request -> request.replies() == 0
                        ? shell("echo more >> notes.txt")
                        : stalled.getAndSet(true) ? Team.DONE : Turn.silence());
    }

    private static void assertMergedOnce(Team team) {
        assertThat(team.file("notes.txt")).hasContent("one\nmore");
        team.air.events().single("workspace.merge.completed");
        assertThat(team.cli.json("session", "verify").path("status").asText()).isEqualTo("passed");
    }
}
