package air.distribution;

import static air.distribution.Team.await;
import static air.distribution.Team.call;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What leaves a task for the experience miner, and what becomes of it. */
@Execution(ExecutionMode.CONCURRENT)
class MiningTest {

    private static final String STALE_SKILL = """
            {"candidate_id": "c", "source_ref": {"type": "session", "id": "s"}, "memory_type": "skill_update", "summary": "Stale"}""";

    private static final String[] BACKGROUND_PLUGINS = {" air.scheduler.", " air.workspace.", " air.memory."};

    @TempDir
    private Path folder;

    @Test
    void eachTriggerLeavesOneTaskAndNoneRunsByItself() {
        try (var team = new Team(folder, host -> host.setting("scheduler.mining_interval", "2"))) {
            team.on("Look", call("fs_list", "{}"), call("fs_list", "{}"));

            team.command("run", "{'prompt': 'Look'}");
            team.air.emit("debug.record.created", """
                    {"debug_record_id": "d", "failure_signature": "s", "summary": "Fixed"}""");
            team.air.emit("memory.candidate.created", STALE_SKILL);
            await(() -> triggers(team).size() == 3);
            team.cli.json("session", "archive");

            assertThat(triggers(team))
                    .containsExactlyInAnyOrder("tool_calls", "debug_record", "skill_update", "session_end");
            assertThat(team.air.events().ofType("task.created"))
                    .allMatch(event -> Json.word(event.source().kind()).equals("scheduler"));
            assertThat(team.model.requests()).hasSize(3);
        }
    }

    @Slow
    @Test
    void aMinerReadsEvenAnArchivedSessionOnceAndOnlyProposes() {
        try (var team = new Team(folder)) {
            team.on("Never use tabs", call("fs_list", "{}"));
            team.on(
                    "Learn from the latest work",
                    call("memory_propose", "{'memory_type': 'project_rule', 'summary': 'No tabs.'}"),
                    call("memory_propose", "{'memory_type': 'skill_update', 'summary': 'Stale.'}"));
            team.cli.json("run", "Never use tabs", "--continue", "--set", "scheduler.mining_interval=1");
            team.cli.json("session", "archive");
            team.on(
                    "Learn from the session",
                    call("memory_propose", "{'memory_type': 'project_rule', 'summary': 'No tabs.'}"),
                    call("memory_propose", "{'memory_type': 'skill_update', 'summary': 'Stale.'}"));

            JsonNode mined = team.cli.json("task", "mine");

            assertThat(mined.findValuesAsText("status")).containsExactly("completed", "cancelled", "completed");
            assertThat(team.briefing(mined.at("/0/title").asText()))
                    .contains("asked: Never use tabs", "called: fs.list");
            assertThat(team.fields("agent.started", "/agent_type")).containsExactly("experience_miner");
            assertThat(team.fields("memory.candidate.created", "/summary")).containsExactly("No tabs.", "Stale.");
            assertThat(triggers(team)).doesNotContain("skill_update");
            assertThat(team.file(".air/shared/rules")).doesNotExist();
            assertThat(team.cli
                            .json("task", "show", mined.at("/2/id").asText())
                            .at("/spec/chain")
                            .asText())
                    .isEqualTo("curator");
        }
    }

    @Test
    void itCanBeSwitchedOff() {
        try (var team = new Team(folder)) {
            team.on("Look", call("fs_list", "{}"));

            team.cli.json(
                    "run",
                    "Look",
                    "--continue",
                    "--set",
                    "scheduler.mining=false",
                    "--set",
                    "scheduler.mining_interval=1");

            assertThat(triggers(team)).isEmpty();
        }
    }

    @Slow
    @Test
    void aShortRunAndACheckStartNoSchedulerAndTheSessionIsMinedAllTheSame() {
        Path lint = Disk.makeFolder(folder.resolve("home/capabilities/lint"));
        Disk.replace(lint.resolve("capability.yaml"), """
                {id: lint, version: 1.0.0, spi: "1.0", description: Passes.,
                 tools: [{name: lint.run, description: Passes., command: ["true"]}],
                 verifiers: [{tool: lint.run, kind: lint, when_exists: [notes.txt]}]}""");
        try (var team = new Team(folder)) {
            team.on("Edit", call("fs_list", "{}"), Team.write("new.txt", "x"));

            assertThat(classesLoadedBy(team, "run", "Edit", "--continue"))
                    .contains(" air.agent.")
                    .doesNotContain(" air.scheduler.", " air.workspace.");
            assertThat(classesLoadedBy(team, "check")).contains(" air.host.").doesNotContain(BACKGROUND_PLUGINS);

            team.cli.json("session", "new");
            assertThat(team.cli.json("task", "mine").findValuesAsText("title")).contains("Learn from the session");
            assertThat(team.briefing("Learn from the session")).contains("asked: Edit");
        }
    }

    @Test
    void theUsualIntervalIsTenCalls() {
        for (int calls : List.of(9, 10)) {
            Path place = folder.resolve("after" + calls);
            try (var scripted = new Scripted(place, host -> host)) {
                scripted.model.otherwise(request -> request.replies() < calls ? call("fs_list", "{}") : Team.DONE);
                scripted.air.command("run", "{\"prompt\": \"Look\"}");
            }
            try (var later = new Scripted(place, host -> host)) {
                assertThat(later.air.select("SELECT id FROM tasks WHERE metadata_json ->> 'trigger' = 'tool_calls'"))
                        .hasSize(calls / 10);
            }
        }
    }

    private String classesLoadedBy(Team team, String... arguments) {
        Path log = folder.resolve(arguments[0] + ".log");
        ProcessBuilder command = team.cli.command(arguments);
        command.environment().merge("AIR_JAVA_OPTS", " -Xlog:class+load:file=" + log, String::concat);
        team.cli.finish(command).expect(0);
        return Disk.read(log).orElseThrow();
    }

    private static List<String> triggers(Team team) {
        return team.fields("task.created", "/metadata/trigger");
    }
}
