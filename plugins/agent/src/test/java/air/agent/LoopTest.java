package air.agent;

import static air.agent.Hosts.prompt;
import static air.agent.Hosts.run;
import static air.agent.Hosts.shell;
import static air.agent.Hosts.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.spi.events.EventSource;
import air.testkit.CommandOutput;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoopTest {

    @TempDir
    private Path folder;

    private final ScriptedModel model = ScriptedModel.start().otherwise(request -> Turn.text("Done."));
    private TestHost air;

    @AfterEach
    void stop() {
        Hosts.checkAndClose(air, model);
    }

    @Test
    void aConversationKeepsTheModelThatWasLastNamedForIt() {
        air = Hosts.in(folder, model).start();

        run(air, prompt("One").put("model", "openai/first"));
        run(air, prompt("Two").put("continue", true));
        run(air, prompt("Three").put("continue", true));
        run(air, prompt("Four").put("continue", true).put("model", "anthropic/second"));
        run(air, prompt("Five").put("continue", true));

        assertThat(model.requests())
                .map(ModelRequest::model)
                .containsExactly("first", "first", "first", "second", "second");
    }

    @ParameterizedTest
    @ValueSource(strings = {"read-only", "careful"})
    void aPlanNeedsNoQuestionAndIsRecordedAsDirectWork(String profile) {
        air = Hosts.in(folder, model).permissions(profile).start();
        model.then(Turn.call("mission_plan", """
                {"entries": [{"content": "Read", "status": "completed"},
                             {"content": "Fix", "status": "in_progress", "priority": "high"}]}"""));

        assertThat(status(run(air, prompt("Plan")))).isEqualTo("completed");

        assertThat(lastRequest().results().get(0).text()).isEqualTo("{\"completed\":1,\"total\":2}");
        EventSource source =
                air.events().ofType("assistant.message.created").get(0).source();
        assertThat(source.kind()).isEqualTo(EventSource.Kind.MAIN);
        assertThat(source.metadata()).hasToString("{\"direct\":true,\"permission_template\":\"main_direct\"}");
    }

    @Test
    void continuingASuspendedRunWithdrawsItsQuestionAndAnswersItsCall() {
        air = Hosts.in(folder, model).permissions("careful").start();
        model.then(shell("touch made"));
        assertThat(status(run(air, prompt("Make it")))).isEqualTo("suspended");

        JsonNode next = run(air, prompt("Never mind").put("continue", true));

        assertThat(status(next)).isEqualTo("completed");
        assertThat(lastRequest().messages())
                .extracting(ModelRequest.Message::text)
                .containsExactly("Make it", "", "Never mind");
        assertThat(lastRequest().results().get(0).text()).contains("did not run");
        assertThat(air.approvals()).isEmpty();
        assertThat(air.projectRoot().resolve("made")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic/scripted", "openai/scripted"})
    void repeatedIdsAndAHalfReceivedCallEachRunOnce(String name) {
        air = Hosts.in(folder, model).consenting().start();
        String count = "{\"command\": \"printf x >> count\"}";
        model.then(Turn.empty().andCall("c0", "shell_run", count).andCall("c0", "shell_run", count))
                .then(Turn.empty().andCall("c0", "shell_run", count).overloadedMidway())
                .then(Turn.empty().andCall("c0", "shell_run", count))
                .then(Turn.empty().andCall("", "shell_run", count));

        assertThat(status(run(air, prompt("Count").put("model", name)))).isEqualTo("completed");

        assertThat(air.projectRoot().resolve("count")).hasContent("xxxx");
        assertThat(lastRequest().results())
                .extracting(ModelRequest.Result::callId)
                .hasSize(4)
                .doesNotHaveDuplicates();
        air.events().single("assistant.message.failed");
    }

    @Test
    void aLongStreamStoresNoMoreEventsThanAShortOne() {
        air = Hosts.in(folder, model).start();
        run(air, prompt("Begin"));
        int start = air.events().all().size();
        model.then(Turn.text("Short.").inChunks(1))
                .then(Turn.text("0123456789".repeat(20_000)).inChunks(20_000));

        run(air, prompt("Say little"));
        int between = air.events().all().size();
        JsonNode result = run(air, prompt("Say much"));

        assertThat(result.path("text").asText()).hasSize(200_000);
        assertThat(air.events().all().size() - between).isEqualTo(between - start);
    }

    @Test
    void anImageIsKnownByItsContent() throws IOException {
        air = Hosts.in(folder, model).start();
        Files.write(air.projectRoot().resolve("shot.jpg"), HexFormat.of().parseHex("89504e470d0a1a0a0000000d49484452"));
        air.write("notes.png", "text");

        run(air, showing("shot.jpg"));

        assertThat(lastRequest().last().images()).isEqualTo(1);
        assertThat(lastRequest().rawBody()).contains("image/png");
        assertThatThrownBy(() -> run(air, showing("notes.png"))).hasMessageContaining("notes.png is not a PNG");
        assertThatThrownBy(() -> run(air, showing("absent.png"))).hasMessageContaining("absent.png is no file");
    }

    @ParameterizedTest
    @CsvSource({"executor, true", "debugger, true", "reviewer, false"})
    void aRoleThatMayWriteEndsWithTheGate(String role, boolean writes) {
        air = Hosts.in(folder, model).consenting().start();
        model.then(shell("touch made"));

        JsonNode result = air.command(
                        "chain run",
                        "{\"chain\": \"%s\", \"input\": {\"prompt\": \"Work\", \"verify\": [\"test -f made\"]}}"
                                .formatted(role))
                .json();

        assertThat(status(result)).isEqualTo("completed");
        assertThat(lastRequest().system()).contains(role + " of Air");
        assertThat(Files.exists(air.projectRoot().resolve("made"))).isEqualTo(writes);
        assertThat(Hosts.checks(result).contains("test -f made passed")).isEqualTo(writes);
    }

    @Test
    void aDirectChangeLandsInTheProjectAndIsRecordedAsTheMainAgents() {
        air = Hosts.in(folder, model).start();
        model.then(Turn.call("fs_write", "{\"path\": \"a.txt\", \"content\": \"a\"}"));

        run(air, prompt("Write it"));

        assertThat(air.projectRoot().resolve("a.txt")).hasContent("a");
        EventSource caller = air.events().single("tool.started").source();
        assertThat(caller.kind()).isEqualTo(EventSource.Kind.MAIN);
        assertThat(List.of(caller, air.events().single("fs.change.completed").source()))
                .allMatch(source -> source.metadata().path("direct").asBoolean());
        air.events().assertNone("task.created").assertNone("agent.started");
    }

    @Test
    void aVerdictIsRecordedWithItsDecision() {
        air = Hosts.in(folder, model).permissions("careful").start();
        model.then(shell("touch made"));
        String id = run(air, prompt("Make it")).path("approval_id").asText();

        air.answer(id, true);

        air.events()
                .assertInOrder(
                        "permission.prompt.requested", "permission.prompt.resolved", "permission.decision.recorded");
        JsonNode resolved = air.events().single("permission.prompt.resolved").payload();
        JsonNode decision = air.events().single("permission.decision.recorded").payload();
        assertThat(resolved.path("prompt_id").asText()).isEqualTo(id);
        assertThat(resolved.path("decision_id")).isEqualTo(decision.path("decision_id"));
        assertThat(List.of("action", "grant_scope", "decided_by"))
                .map(field -> decision.path(field).asText())
                .containsExactly("allow", "once", "user");
    }

    @Test
    void aLongResultReachesTheModelCutAndStaysWholeAsAnArtifact() {
        Path counter = Hosts.capability(
                folder, "count", "tools: [{name: count.up, description: Counts., command: [seq, '20000']}]");
        air = Hosts.in(folder, model).capability(counter).consenting().start();
        model.then(Turn.call("count_up", "{}"));

        run(air, prompt("Count"));

        String id = air.select("SELECT id FROM artifacts WHERE type = 'tool_output'")
                .get(0)
                .path("id")
                .asText();
        assertThat(lastRequest().results().get(0).text())
                .hasSizeLessThan(32 << 10)
                .contains(id)
                .doesNotContain("\n10000\n");
        assertThat(air.artifactText(id)).contains("\n10000\n");
    }

    @Test
    void theProvidersCountsAreRecordedAndCacheHitsAreShown() {
        air = Hosts.in(folder, model).start();
        model.then(Turn.call("fs_list", "{}").usage(100, 7, 60))
                .then(Turn.text("Done.").usage(200, 3, 100));

        CommandOutput output = air.command("run", prompt("Look").toString());

        assertThat(air.events().payloads("engine.step_stream_end").get(0).path("usage"))
                .hasToString("{\"prompt\":100,\"completion\":7,\"total\":107,\"cached\":60}");
        assertThat(output.warnings()).anyMatch(line -> line.startsWith("tokens: 300 in (160 cached), 10 out"));
    }

    private static ObjectNode showing(String image) {
        ObjectNode options = prompt("What is this?");
        options.putArray("image").add(image);
        return options;
    }

    private ModelRequest lastRequest() {
        return model.requests().get(model.requests().size() - 1);
    }
}
