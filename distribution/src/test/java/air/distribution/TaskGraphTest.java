package air.distribution;

import static air.distribution.Team.await;
import static air.distribution.Team.shell;
import static air.distribution.Team.write;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import air.spi.events.Event;
import air.testkit.ModelRequest;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Graphs that run to their end, with real workers and a real repository. */
@Execution(ExecutionMode.CONCURRENT)
class TaskGraphTest {

    @TempDir
    private Path folder;

    @Slow
    @Test
    void sixTasksRunTwoAtATimeInOrderAndPassTheCheck() {
        try (var team = new Team(folder)) {
            team.cli.needs("cmake", "c++");
            team.cli.with("AIR_CONFIG_CPP_ANALYSIS", "false");
            team.air.write("CMakeLists.txt", """
                    cmake_minimum_required(VERSION 3.20)
                    project(parts CXX)
                    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
                    add_executable(parts ${sources})
                    enable_testing()
                    add_test(NAME parts COMMAND parts)
                    """);
            team.air.write("main.cpp", "int main() {}\n");
            team.commit();
            team.sh("echo staged >> notes.txt && git add notes.txt && echo unstaged >> notes.txt");
            // Each calls those that it depends on, so it links only after their merge.
            Map<String, String> needs = Map.of("a", "", "b", "", "c", "a", "d", "ab", "e", "c", "f", "de");
            var file = new StringBuilder("tasks:\n");
            for (String id : List.of("f", "e", "d", "c", "b", "a")) {
                List<String> others =
                        needs.get(id).chars().mapToObj(Character::toString).toList();
                String calls = others.stream()
                        .map(other -> "void %s(); %1$s();".formatted(other))
                        .collect(joining());
                team.on(id, write(id + ".cpp", "void " + id + "() {" + calls + "}\n"));
                file.append("  - {id: %s, title: %1$s, dependencies: %s}\n"
                        .formatted(
                                id,
                                others.stream()
                                        .map(other -> "{depends_on_task_id: " + other + "}")
                                        .toList()));
            }
            team.addFile(file.toString());

            JsonNode result = team.cli
                    .inAProcess("task", "run", "--jobs", "2", "--json")
                    .expect(0)
                    .json();

            assertThat(Team.states(result)).hasSize(6).allMatch(state -> state.endsWith(" completed 1"));
            var done = new ArrayList<String>();
            int running = 0;
            int most = 0;
            for (Event event : team.air.events().all()) {
                String id = event.payload().path("task_id").asText();
                if (event.type().equals("task.started")) {
                    assertThat(needs.get(id).chars().mapToObj(Character::toString))
                            .isSubsetOf(done);
                    most = Math.max(most, ++running);
                } else if (event.type().equals("task.completed")) {
                    done.add(id);
                    running--;
                }
            }
            assertThat(most).isEqualTo(2);
            assertThat(team.sh("git show :notes.txt; cat notes.txt")).isEqualTo("one\nstaged\none\nstaged\nunstaged\n");
            assertThat(team.sh("ls *.cpp").lines()).hasSize(7);
            assertThat(team.cli.json("check").path("status").asText()).isEqualTo("passed");
        }
    }

    @Test
    void aConflictKeepsBothSidesAndASerialRetryResolvesIt() {
        try (var team = new Team(folder)) {
            team.on("a", request -> signing("a", request));
            team.on("b", request -> {
                await(() -> team.list().contains("a completed 1"));
                return signing("b", request);
            });
            team.add("a", "b, constraints: {retry_budget: 0}");

            assertThat(team.run()).containsExactly("a completed 1", "b blocked 1");

            JsonNode conflict =
                    team.air.events().single("workspace.merge.conflicted").payload();
            assertThat(Json.texts(conflict.path("conflict_files"))).containsExactly("notes.txt");
            assertThat(team.file("notes.txt")).hasContent("one a");
            assertThat(team.file(team.fields("workspace.created", "/path").get(1))
                            .resolve("notes.txt"))
                    .hasContent("one b");
            assertThat(team.show("b").path("next_step").asText()).contains("air workspace diff", "air task retry b");

            team.command("task retry", "{'id': 'b'}");

            assertThat(team.run()).containsExactly("a completed 1", "b completed 2");
            assertThat(team.file("notes.txt")).hasContent("one b a");
            assertThat(team.briefing("b")).contains("notes.txt conflict");
        }
    }

    @Slow
    @Test
    void workThatPassesOnlyAloneIsUndoneAndDoneAgain() {
        try (var team = new Team(folder)) {
            String check = "verification: {commands: ['test $(cat *.port | sort | uniq -d | wc -l) = 0']}";
            for (String id : List.of("a", "b")) {
                team.on(
                        id,
                        request -> request.replies() > 0
                                ? Team.DONE
                                : write(
                                        id + ".port",
                                        request.last().text().contains("earlier attempt") ? "81\n" : "80\n"));
            }
            team.add("a, " + check, "b, " + check);

            assertThat(team.run()).allMatch(state -> state.contains("completed"));

            assertThat(team.fields("task.failed", "/error/kind")).containsExactly("semantic_conflict");
            assertThat(team.sh("sort *.port")).isEqualTo("80\n81\n");
        }
    }

    @Test
    void theUsersEditsHoldUpAMergeButCostNoAttempt() {
        try (var team = new Team(folder)) {
            team.on("a", request -> {
                team.air.write("notes.txt", "mine\n");
                return request.replies() == 0 ? shell("echo theirs > notes.txt") : Team.DONE;
            });
            team.add("a");

            assertThat(team.run()).containsExactly("a blocked 1");
            assertThat(team.file("notes.txt")).hasContent("mine");

            team.sh("git checkout -q notes.txt");

            assertThat(team.run()).containsExactly("a completed 1");
            assertThat(team.file("notes.txt")).hasContent("theirs");
        }
    }

    @Slow
    @Test
    void aProjectThatFailsForOtherReasonsBlocksTheTaskUntilItIsMended() {
        try (var team = new Team(folder)) {
            team.on("a", request -> {
                team.air.write("broken", "");
                return request.replies() == 0 ? write("a.txt", "a") : Team.DONE;
            });
            team.add("a, verification: {commands: ['test ! -e broken']}");

            assertThat(team.run()).containsExactly("a blocked 1");

            team.sh("rm broken");

            assertThat(team.run()).containsExactly("a completed 1");
            team.air.events().single("workspace.merge.completed");
        }
    }

    @Slow
    @Test
    void aFailureIsRetriedWithinItsBudgetAndThenHoldsUpOnlyWhatNeedsIt() {
        try (var team = new Team(folder)) {
            Disk.replace(folder.resolve("stamp.yaml"), """
                    id: stamp
                    steps: [{id: write, handler: tools, tool: shell.run, input: {command: "echo x > {{input.task.id}}.txt"}}]
                    """);
            team.add(
                    "bad, chain: stamp.yaml, verification: {commands: ['expr 40 + 2; false']}",
                    "hard, dependencies: [{depends_on_task_id: bad}]",
                    "soft, chain: stamp.yaml, dependencies: [{depends_on_task_id: bad, dependency_type: soft}]");

            Air.Result result = team.cli.run("task", "run", "--json").expect(1);

            assertThat(Team.states(result.json()))
                    .containsExactly("bad failed 2", "hard blocked 0", "soft completed 1");
            assertThat(result.err())
                    .contains("air task retry bad", "hard: it needs bad", "soft: not verified: ")
                    .containsOnlyOnce("It starts from commit");
            assertThat(team.show("bad").path("failure").asText()).contains("42");
            assertThat(team.sh("ls")).isEqualTo("notes.txt\nsoft.txt\n");
            assertThat(team.model.requests()).isEmpty();
        }
    }

    @Slow
    @Test
    void eachRoleHasItsLimitsAndItsShareOfTheCompileJobs() {
        try (var team = new Team(folder, host -> host.consenting().setting("scheduler.compile_jobs", "6"))) {
            team.on("fix", write("outside.txt", "x"), shell("mkdir src && printenv AIR_MAX_JOBS > src/jobs"));
            team.on("look", write("review.txt", "x"));
            team.add(
                    "fix, type: debug, scope: {allowed_paths: [src, 'src/**']}",
                    "look, type: review, dependencies: [{depends_on_task_id: fix}]",
                    "notes, type: compact, dependencies: [{depends_on_task_id: fix}]");

            assertThat(team.run()).hasSize(3).allMatch(state -> state.endsWith(" completed 1"));

            assertThat(team.sh("ls; cat src/jobs")).isEqualTo("notes.txt\nsrc\n3\n");
            assertThat(team.fields("agent.started", "/agent_type"))
                    .containsExactly("debugger", "reviewer", "compactor");
            assertThat(team.briefing("look")).contains("<diff>", "src/jobs");
            assertThat(team.air.select("SELECT id FROM agents WHERE last_heartbeat_at NOT NULL"))
                    .hasSize(3);
            team.air.events().assertNone("agent.heartbeat");
        }
    }

    private static Turn signing(String name, ModelRequest request) {
        return switch (request.replies()) {
            case 0 -> Team.call("fs_read", "{'path': 'notes.txt'}");
            case 1 ->
                Team.call("fs_edit", "{'path': 'notes.txt', 'old_string': 'one', 'new_string': 'one " + name + "'}");
            default -> Team.DONE;
        };
    }
}
