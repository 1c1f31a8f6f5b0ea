package air.distribution;

import static air.distribution.Team.call;
import static air.distribution.Team.write;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The main agent's tasks, and its decisions on requirements and architecture. */
@Execution(ExecutionMode.CONCURRENT)
class DelegationTest {

    private Team team;

    @BeforeEach
    void start(@TempDir Path folder) {
        team = new Team(folder);
    }

    @AfterEach
    void stop() {
        team.close();
    }

    @Test
    void theMainAgentPlansAndHearsTheResults() {
        team.on("Plan", call("task_create", """
                {'tasks': [{'id': 'a', 'title': 'a'}, {'id': 'b', 'title': 'b', 'dependencies': [{'depends_on_task_id': 'a'}]}]}"""));
        team.on("a", write("a.txt", "a"), Turn.text("I wrote a."));
        team.on("b", write("b.txt", "b"));

        JsonNode result = team.cli.json("run", "Plan", "--delegate", "--verify", "test -e b.txt");

        assertThat(Json.texts(result.path("changed_files"))).containsExactly("a.txt", "b.txt");
        assertThat(team.requests("Plan").get(0).toolNames()).doesNotContain("fs_write", "shell_run", "task_block");
        assertThat(team.requests("Plan").get(2).last().text()).contains("a completed", "I wrote a.", "b completed");
        assertThat(team.briefing("b")).contains("I wrote a.");
    }

    @Slow
    @Test
    void aModelsVerificationCommandAsksAndItsVerdictResumesTheWholeRun() {
        team.air.write("check.sh", "true");
        team.on(
                "Plan",
                call(
                        "task_create",
                        "{'tasks': [{'id': 'a', 'title': 'a', 'verification': {'commands': ['sh check.sh']}}]}"));
        team.on("a", write("a.txt", "a"));

        JsonNode waiting =
                team.cli.run("run", "Plan", "--delegate", "--json").expect(3).json();

        assertThat(team.cli.json("approvals").at("/0/args/command").asText()).isEqualTo("sh check.sh");
        assertThat(team.file("a.txt")).doesNotExist();

        JsonNode done = team.cli.json("approve", waiting.path("approval_id").asText());

        assertThat(done.path("request_id")).isEqualTo(waiting.path("request_id"));
        assertThat(Json.texts(done.path("changed_files"))).containsExactly("a.txt");
    }

    @Test
    void aRunWithATaskUndoneFails() {
        team.on("Plan", call("task_create", "{'tasks': [{'id': 'a', 'title': 'a'}]}"));
        team.on("a", call("task_block", "{'reason': 'No such library', 'blocker_kind': 'external'}"));

        JsonNode result =
                team.command("run", "{'prompt': 'Plan', 'delegate': true}").json();

        assertThat(result.at("/error/message").asText()).contains("a: No such library", "air task retry a");
    }

    @ParameterizedTest
    @CsvSource({
        "silent_continue, pending, ''",
        "requires_user_confirmation, blocked, user_decision",
        "requires_replan, blocked, architecture_decision",
        "reject_or_escalate, blocked, architecture_decision"
    })
    void anAssessmentHoldsTheTasksThatItNames(String decision, String status, String blocker) {
        team.add("a", "b");

        team.tool(
                "architecture.impact",
                "{'impact_level': 'interface', 'decision': '%s', 'summary': 'Why', 'affected_task_ids': ['a']}"
                        .formatted(decision));

        assertThat(team.list()).containsExactly("a " + status + " 0", "b pending 0");
        assertThat(String.join("", team.fields("task.blocked", "/blocker_kind")))
                .isEqualTo(blocker);
    }

    @Slow
    @Test
    void aDecisionFromElsewhereCountsOnceAndAConfirmedTaskHearsOfTheChange() {
        team.add("a");
        team.tool(
                "requirement.change",
                "{'summary': 'Use UTC', 'change_type': 'constraint_change', 'affected_task_ids': ['a']}");
        team.cli.json("events", "emit", "architecture.impact.completed", "--payload", """
                {"assessment_id": "i", "impact_level": "product", "decision": "requires_user_confirmation", "summary": "Sure?"}""");

        assertThat(team.run()).containsExactly("a blocked 0");

        team.command("task retry", "{'id': 'a'}");

        assertThat(team.run()).containsExactly("a completed 1");
        assertThat(team.briefing("a")).contains("Use UTC");
    }

    @Slow
    @Test
    void aSupersededDecisionInvalidatesItsTasksEvenWhenDone() {
        team.tool(
                "architecture.plan",
                "{'plan_ref': 'plan', 'update_kind': 'created', 'summary': 'XML', 'adr_refs': ['xml']}");
        team.on("done", write("done.xml", "x"));
        team.add("done, decisions: [xml]");
        team.run();
        team.add("waiting, decisions: [xml]", "other, decisions: [cmake]");

        JsonNode result =
                team.tool("architecture.plan", "{'plan_ref': 'plan', 'update_kind': 'superseded', 'summary': 'JSON'}");

        assertThat(Json.texts(result.path("stopped_tasks"))).containsExactly("done", "waiting");
        assertThat(team.list()).containsExactly("done invalidated 1", "waiting invalidated 0", "other pending 0");
        assertThat(team.fields("task.invalidated", "/adr_id")).containsOnly("xml");
        team.tool(
                "workspace.undo",
                "{'workspace_id': '"
                        + team.fields("task.invalidated", "/rollback_ref").get(0) + "'}");
        assertThat(team.file("done.xml")).doesNotExist();
    }

    @Test
    void aCancelledRequirementAndANewPlanEndTasks() {
        team.add("a", "b");

        team.tool(
                "requirement.change",
                "{'summary': 'Drop it', 'change_type': 'cancellation', 'affected_task_ids': ['a']}");
        team.tool("task.create", "{'tasks': [{'id': 'c', 'title': 'c'}], 'replaces': ['b']}");

        assertThat(team.list()).containsExactly("a cancelled 0", "b cancelled 0", "c pending 0");
    }
}
