package air.distribution;

import static air.distribution.Team.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.testkit.ModelRequest;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the user hears of tasks, and how they move on those that the scheduler cannot. */
@Execution(ExecutionMode.CONCURRENT)
class StalledTasksTest {
    /** Its tool gathers {@code task.progress} until a task has failed. */
    private static final TestJar EAR = TestJar.named("ear").manifest("""
                    {id: ear, version: 1.0.0, spi: '1.0', description: Listens., entry: e.Entry,
                     tools: [{name: ear.listen, description: Listens., input_schema: {type: object}}]}""").source("""
                    package e;
                    import com.fasterxml.jackson.databind.JsonNode;
                    import com.fasterxml.jackson.databind.node.JsonNodeFactory;
                    public class Entry extends air.spi.AirPlugin {
                        public void bind(air.spi.Bindings b) {
                            b.tool("ear.listen", JsonNode.class, r -> {
                                var heard = JsonNodeFactory.instance.objectNode();
                                var end = new java.util.concurrent.CompletableFuture<JsonNode>();
                                r.events().subscribe("task.progress", event -> {
                                    String phase = event.payload().path("phase").asText();
                                    heard.set(phase, event.payload());
                                    if (phase.equals("failed")) end.complete(heard.deepCopy());
                                });
                                java.nio.file.Files.createFile(r.projectRoot().resolveSibling("listening"));
                                return end.join();
                            });
                        }
                    }""");

    @TempDir
    private Path folder;

    @Test
    void aConflictIsToldResolvedByHandAndVerifiedAndTheRestGoesOnWithItsModel() throws Exception {
        try (var team = new Team(folder, host -> host.plugin(EAR))) {
            team.on("a", request -> {
                if (request.replies() > 0) {
                    return Team.DONE;
                }
                team.air.write("notes.txt", "mine\n");
                team.commit();
                return shell("echo theirs > notes.txt");
            });
            team.add(
                    "a, constraints: {retry_budget: 0}, verification: {commands: ['grep theirs notes.txt']}",
                    "b, dependencies: [{depends_on_task_id: a}]");
            CompletableFuture<JsonNode> progress = CompletableFuture.supplyAsync(
                    () -> team.tool("ear.listen", "{}"), work -> new Thread(work).start());
            Team.await(() -> progress.isDone() || Files.exists(folder.resolve("listening")));

            team.command("task run", "{'model': 'anthropic/named'}");

            JsonNode heard = progress.get(1, TimeUnit.MINUTES);
            assertThat(heard.findValuesAsText("phase")).containsSubsequence("started", "working", "failed");
            assertThat(heard.findValuesAsText("task_id")).containsOnly("a");
            assertThat(heard.at("/failed/progress_text").asText()).contains("notes.txt conflict");
            team.air.events().assertNone("task.progress");
            assertThat(listing(team)).contains("a: its changes to notes.txt conflict", "air task complete a");
            assertThat(team.cli
                            .inThisJvm()
                            .run("task", "complete", "a")
                            .expect(1)
                            .err())
                    .contains("a was not completed");

            String workspace = team.fields("workspace.created", "/workspace_id").get(0);
            team.tool("workspace.merge", "{'workspace_id': '" + workspace + "', 'strategy': 'manual_merge'}");
            team.sh("echo mine and theirs > .air/local/workspaces/" + workspace + "/notes.txt");
            team.tool("workspace.merge", "{'workspace_id': '" + workspace + "'}");
            team.command("task complete", "{'id': 'a'}");

            JsonNode completed = team.air.events().single("task.completed").payload();
            assertThat(completed.path("changed_files")).hasToString("[\"notes.txt\"]");
            assertThat(completed.path("evidence_refs")).isNotEmpty();
            assertThat(team.run()).containsExactly("a completed 1", "b completed 1");
            assertThat(team.model.requests()).map(ModelRequest::model).containsOnly("named");
        }
    }

    @Test
    void aStepOfTheSchedulersOwnThatMustAskSaysHowToBeAsked() {
        try (var team = new Team(folder, host -> host.permissions("careful"))) {
            team.add("a, verification: {required: false}");

            assertThat(team.run()).containsExactly("a blocked 0");

            assertThat(team.air.approvals()).isEmpty();
            assertThat(team.air.events().single("task.blocked").payload().has("agent_id"))
                    .isFalse();
            assertThat(listing(team)).contains("a: workspace.create would", "`air task run` asks on a terminal");

            team.command("task complete", "{'id': 'a'}");
            assertThat(team.list()).containsExactly("a completed 0");
            assertThatThrownBy(() -> team.command("task complete", "{'id': 'a'}"))
                    .hasMessageContaining("has ended already");
        }
    }

    @Test
    void completingByHandHoldsToTheTasksTermsAndSaysWhatWasNotChecked() {
        try (var team = new Team(folder)) {
            team.add(
                    "waived, verification: {required: false}",
                    "look, type: review",
                    "strict, verification: {fallback_allowed: false},"
                            + " dependencies: [{depends_on_task_id: waived}, {depends_on_task_id: look}]");

            assertThatThrownBy(() -> team.command("task complete", "{'id': 'strict'}"))
                    .hasMessageEndingWith("have not completed: waived, look");
            for (String id : List.of("waived", "look")) {
                team.command("task complete", "{'id': '" + id + "'}");
                JsonNode result = team.show(id).path("result");
                assertThat(result.at("/verification/0/status").asText()).isEqualTo("skipped");
                assertThat(result.at("/risks/0").asText()).contains("neither built nor tested");
            }
            assertThat(team.air.notices()).anyMatch(notice -> notice.contains("not verified: it is not required"));
            assertThatThrownBy(() -> team.command("task complete", "{'id': 'strict'}"))
                    .hasMessageContaining("fallback_allowed is off");
            assertThat(team.list()).containsExactly("waived completed 0", "look completed 0", "strict pending 0");
        }
    }

    private static String listing(Team team) {
        return String.join("\n", team.command("task list", "{}").lines());
    }
}
