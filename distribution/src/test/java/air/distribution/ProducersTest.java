package air.distribution;

import static air.distribution.Team.call;
import static air.distribution.Team.shell;
import static air.distribution.Team.write;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.events.EventType;
import air.host.project.Disk;
import air.spi.events.Event;
import air.testkit.TestHost;
import air.testkit.TestJar;
import air.testkit.Turn;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A tour of Air as people use it, in which every durable event type must be recorded by Air itself. */
@Slow
class ProducersTest {

    /** These take a compiler, a debugger, a client or a crash, so the tests of their plugins provoke them. */
    private static final List<String> PROVOKED_ELSEWHERE = List.of(
            "acp.mode.chosen",
            "cpp.analyze.completed",
            "cpp.build.completed",
            "cpp.configure.completed",
            "cpp.debug.completed",
            "cpp.fix.completed",
            "cpp.test.completed",
            "debug.record.failed",
            "fs.change.failed",
            "mcp.call.answered",
            "mcp.call.held",
            "workspace.cleanup.failed",
            "workspace.create.failed",
            "workspace.merge.failed",
            "workspace.undo.failed");

    private final Set<String> produced = new TreeSet<>();

    @TempDir
    private Path folder;

    @Test
    void everyDurableTypeHasARealProducer() {
        visitTheDoctor();
        try (var team = new Team(folder.resolve("team"))) {
            team.cli.needs("sqlite3");
            runTasks(team);
            changePlans(team);
            converse(team);
            fixAndRemember(team);
            team.cli.json("session", "archive", team.air.events().all().get(0).sessionId());
            team.cli.json("session", "delete", team.air.events().all().get(0).sessionId());
            collect(team.air);

            try (Host host = team.cli.openHost()) {
                assertThat(host.registry().types().stream()
                                .map(type -> type.id())
                                .filter(type -> type.persistence() == EventType.Persistence.DURABLE)
                                .map(EventType::type)
                                .filter(type -> !produced.contains(type)))
                        .containsExactlyInAnyOrderElementsOf(PROVOKED_ELSEWHERE);
            }
        }
    }

    /** In a host of its own, where no other plugin's programs could be missing and get installed. */
    private void visitTheDoctor() {
        TestJar patient = TestJar.named("patient")
                .manifest(
                        "{id: patient, version: 1.0.0, spi: '1.0', description: Ails., entry: p.Entry, health_checks: [it]}")
                .source("""
                        package p;
                        import air.spi.health.*;
                        import java.util.stream.Stream;
                        public class Entry extends air.spi.AirPlugin {
                            public void bind(air.spi.Bindings b) {
                                b.healthCheck("it", r -> Stream.of("touch", "false")
                                        .filter(cure -> !r.projectRoot().resolve(cure).toFile().exists())
                                        .map(cure -> HealthIssue.of(HealthIssue.Severity.WARNING, cure).fixedBy(java.util.List.of(cure, cure)))
                                        .toList());
                            }
                        }""");
        try (TestHost air = TestHost.in(folder.resolve("doctor"))
                .builtIn(Air.INSTALL.resolve("plugins/air-doctor.jar"))
                .builtIn(Air.INSTALL.resolve("plugins/air-shell.jar"))
                .plugin(patient)
                .consenting()
                .start()) {
            air.command("doctor", "{\"fix\": true}");
            air.call(
                    "shell.run",
                    "{\"command\": \"touch begun; sleep 60\"}",
                    () -> air.projectRoot().resolve("begun").toFile().exists());
            collect(air);
        }
    }

    private static void runTasks(Team team) {
        var killed = new AtomicBoolean();
        team.on("first", shell("echo first > notes.txt"));
        team.on("clashing", request -> {
            Team.await(() -> team.list().contains("first completed 1"));
            return request.replies() == 0 ? shell("echo second > notes.txt") : Team.DONE;
        });
        team.on("unlucky", request -> {
            if (!killed.getAndSet(true)) {
                team.sh("kill -KILL "
                        + team.air
                                .select("SELECT pid FROM agents WHERE task_id = 'unlucky'")
                                .get(0)
                                .path("pid"));
            }
            return Turn.error(400, "no");
        });
        team.on("puzzled", call("task_block", "{'reason': 'Why?'}"), Turn.silence());
        team.on("asking", shell("sh tool.sh"));
        team.add(
                "first, decisions: [text]",
                "clashing, constraints: {retry_budget: 0}",
                "unlucky",
                "puzzled",
                "asking",
                "unwanted");
        team.command("task remove", "{'id': 'unwanted'}");
        team.run();
        team.command("task retry", "{'id': 'puzzled'}");
    }

    private static void changePlans(Team team) {
        team.tool(
                "architecture.impact",
                "{'impact_level': 'implementation', 'decision': 'silent_continue', 'summary': 'Fine'}");
        team.tool("architecture.plan", "{'plan_ref': 'text', 'update_kind': 'superseded', 'summary': 'No text'}");
        team.tool(
                "requirement.change",
                "{'summary': 'Drop it', 'change_type': 'cancellation', 'affected_task_ids': ['clashing']}");
        team.tool(
                "workspace.undo",
                "{'workspace_id': '"
                        + team.fields("task.invalidated", "/rollback_ref").get(0) + "'}");
        team.tool(
                "workspace.gc",
                "{'workspace_id': '"
                        + team.fields("workspace.merge.conflicted", "/workspace_id")
                                .get(0) + "'}");
    }

    /** An approval, and then a window so full that it is compacted, at the second try. */
    private static void converse(Team team) {
        var willing = new AtomicBoolean();
        team.model.otherwise(request -> {
            if (request.toolNames().isEmpty()) {
                return willing.get() ? Turn.text("Notes.") : Turn.error(400, "no");
            }
            return willing.get() ? Team.DONE : shell("sh tool.sh").usage(10_000_000, 1, 0);
        });
        team.air.write("tool.sh", "seq 3000");
        String approval = team.cli
                .run("run", "Go", "--continue", "--json")
                .expect(3)
                .json()
                .path("approval_id")
                .asText();
        team.cli.run("approve", approval).expect(1);
        willing.set(true);
        team.command("run", "{'prompt': 'Go on', 'continue': true}");
        Path chain = team.air.write("say.yaml", "{id: say, steps: [{id: say, handler: noop, print: Hello}]}");
        team.command("chain run", "{'chain': '" + chain + "'}");
    }

    private static void fixAndRemember(Team team) {
        Path lint = Disk.makeFolder(team.cli.home().resolve("capabilities/lint"));
        Disk.replace(lint.resolve("capability.yaml"), """
                {id: lint, version: 1.0.0, spi: "1.0", description: Wants a file.,
                 tools: [{name: lint.run, description: Wants a file., command: [sh, "{{capability_dir}}/lint.sh"]}],
                 verifiers: [{tool: lint.run, kind: test, when_exists: [notes.txt]}]}""");
        Disk.replace(lint.resolve("lint.sh"), """
                echo '<testsuite><testcase name="it"/></testsuite>' > "$AIR_JUNIT"
                grep -q fixed notes.txt && exit
                echo '{"type": "diagnostic.created", "payload": {"message": "not fixed", "file": "notes.txt"}}' >> "$AIR_EVENTS"
                exit 1
                """);
        team.cli.run("check").expect(1);
        team.model
                .then(call("fs_read", "{'path': 'notes.txt'}"))
                .then(call("fs_read", "{'path': 'absent'}"))
                .then(write("notes.txt", "fixed\n"));
        team.cli.json("run", "Fix it", "--continue");

        Path obstacle = team.air.write(".air/shared/rules", "in the way");
        team.cli.run("memory", "add", "No spaces.").expect(1);
        Disk.deleteTree(obstacle);
        String rule = team.cli.json("memory", "add", "No tabs.").path("id").asText();
        team.sh(
                "sqlite3 .air/local/learned-memory.db \"CREATE TRIGGER fault BEFORE UPDATE ON memories BEGIN SELECT raise(FAIL, 'no'); END\"");
        team.cli.run("memory", "archive", rule).expect(1);
        team.sh("sqlite3 .air/local/learned-memory.db 'DROP TRIGGER fault'");
        team.cli.json("memory", "archive", rule);
    }

    private void collect(TestHost air) {
        air.events().all().stream()
                .filter(event -> event.origin() == Event.Origin.HOST)
                .forEach(event -> produced.add(event.type()));
    }
}
