package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import air.testkit.ScriptedModel;
import air.testkit.TestJar;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code air acp}, as editors drive it. */
@Timeout(120)
@Execution(ExecutionMode.CONCURRENT)
class AcpTest {
    private static final Turn EDIT = Turn.call("fs_read", "{\"path\": \"notes.txt\"}")
            .andCall("fs_edit", "{\"path\": \"notes.txt\", \"old_string\": \"old\", \"new_string\": \"new\"}");

    private final ScriptedModel model = ScriptedModel.start();
    private Air air;
    private Path notes;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder).inThisJvm().rooted().with("AIR_MODEL", "anthropic/scripted");
        model.variables().forEach(air::with);
        notes = air.project().resolve("notes.txt");
        Disk.replace(notes, "old\n");
        Authored.capability(air.home().resolve("capabilities"), "prose", Authored.passing("prose", "*.txt"));
    }

    @AfterEach
    void stop() {
        try (model) {
            model.assertFinished();
        }
    }

    @Test
    void aConversationIsShownListedAndReplayed() throws IOException {
        model.then(Turn.thinking("Let me see.")
                        .andCall(
                                "mission_plan",
                                "{\"entries\": [{\"content\": \"Edit\", \"status\": \"in_progress\"}]}"))
                .then(EDIT)
                .then(Turn.text("It is new."));
        String session;
        try (var editor = new Editor(air)) {
            session = editor.open("[]");
            editor.choose("careful");
            int prompt = editor.prompt("Renew the notes");
            JsonNode question = editor.question();
            assertThat(question.at("/params/toolCall/content/0/newText").asText())
                    .isEqualTo("new\n");
            assertThat(notes).hasContent("old");
            editor.select(question, "once");
            JsonNode ofTheGate = editor.question();
            assertThat(ofTheGate.at("/params/toolCall/title").asText()).isEqualTo("prose.lint");
            editor.select(ofTheGate, "session");

            assertThat(editor.stopReasonOf(prompt)).isEqualTo("end_turn");
            assertThat(notes).hasContent("new");
            assertThat(editor.text("agent_thought_chunk")).isEqualTo("Let me see.");
            assertThat(editor.text("agent_message_chunk")).contains("It is new.", "passed");
            assertThat(editor.updates("plan").get(0).findValuesAsText("content"))
                    .containsExactly("Edit");
            assertThat(editor.updates("usage_update").get(0).path("used").asInt())
                    .isPositive();
            assertThat(editor.updates("tool_call"))
                    .extracting(card -> card.path("toolCallId"))
                    .contains(question.at("/params/toolCall/toolCallId"));
        }

        try (var editor = new Editor(air)) {
            JsonNode listed = editor.result("session/list", "{}").path("sessions");
            assertThat(listed.findValuesAsText("sessionId")).containsExactly(session);
            assertThat(listed.findValuesAsText("title")).containsExactly("Renew the notes");

            editor.load(session);

            assertThat(editor.text("user_message_chunk")).isEqualTo("Renew the notes");
            assertThat(editor.text("agent_message_chunk")).containsOnlyOnce("It is new.");
            assertThat(editor.updates("tool_call_update"))
                    .anyMatch(card -> card.at("/content/0/path").asText().equals(notes.toString()));
        }
        air.json("session", "verify");
    }

    @Slow
    @Test
    void cancellingStopsACommandOrAQuestionAndKeepsTheSession() throws IOException, InterruptedException {
        model.then(Turn.call("shell_run", "{\"command\": \"sleep 300\"}"))
                .then(EDIT)
                .then(Turn.text("Still here."));
        try (var editor = new Editor(air)) {
            String session = editor.open("[]");
            editor.choose("high");
            int sleeping = editor.prompt("Sleep");
            ProcessHandle sleep = descendantOf(editor.process(), "/sleep");
            editor.cancel();
            assertThat(editor.stopReasonOf(sleeping)).isEqualTo("cancelled");
            sleep.onExit().join();

            editor.choose("careful");
            int editing = editor.prompt("Edit");
            JsonNode question = editor.question();
            editor.cancel();
            editor.answer(question, "{\"outcome\": \"cancelled\"}");
            assertThat(editor.stopReasonOf(editing)).isEqualTo("cancelled");
            assertThat(notes).hasContent("old");

            assertThat(editor.stopReasonOf(editor.prompt("Hello"))).isEqualTo("end_turn");
            editor.load(session);
            assertThat(editor.text("user_message_chunk")).isEqualTo("SleepEditHello");
        }
        assertThat(air.json("approvals")).isEmpty();
        air.json("session", "verify");
    }

    @Slow
    @Test
    void aQuestionThatWasOpenWhenTheEditorClosedIsAskedAgain() throws IOException {
        model.then(EDIT).then(Turn.text("It is new."));
        String session;
        JsonNode first;
        try (var editor = new Editor(air)) {
            session = editor.open("[]");
            editor.choose("careful");
            editor.prompt("Renew the notes");
            first = editor.question();
        }
        assertThat(air.json("approvals")).hasSize(1);

        try (var editor = new Editor(air)) {
            editor.load(session);
            JsonNode again = editor.question();
            assertThat(again.path("params")).isEqualTo(first.path("params"));
            editor.select(again, "once");
            editor.select(editor.question(), "once");
            editor.until(message ->
                    message.at("/params/update/content/text").asText().contains("passed"));
        }
        assertThat(notes).hasContent("new");
        assertThat(air.json("approvals")).isEmpty();
    }

    @Slow
    @Test
    void aTaskAndItsWorkersQuestionHaveCardsThatEnd() throws IOException {
        String command = "sh -c \"./missing\"";
        model.then(Team.call("task_create", "{'tasks': [{'id': 'a', 'title': 'Try it'}]}"))
                .then(Turn.text("Planned."))
                .then(Team.shell(command))
                .then(Turn.text("I tried."))
                .then(Turn.text("Done."));
        try (var editor = new Editor(air)) {
            editor.open("[]");
            editor.choose("delegate");
            int prompt = editor.prompt("Plan");
            editor.until(message -> {
                if (message.has("method") && message.has("id")) {
                    editor.select(message, message.toString().contains("./missing") ? "deny" : "once");
                }
                return !message.has("method") && message.path("id").asInt() == prompt;
            });

            assertThat(editor.updates("tool_call"))
                    .map(card -> card.at("/content/0/content/text").asText())
                    .contains("```\n" + command + "\n```");
            assertThat(editor.updates("tool_call_update"))
                    .map(card -> card.path("title").asText() + " "
                            + card.path("status").asText())
                    .containsSubsequence("Task a: shell.run " + command + " failed", "Task a: Try it completed");
        }
    }

    @Test
    void noMessageAndNoPluginSpoilsTheConnection() throws IOException {
        air.installing(
                TestJar.named("noisy").manifest(Authored.header("noisy") + """
                        entry: noisy.Noisy
                        tools: [{name: noisy.shout, description: Shouts., permissions: {}}]
                        """).source("""
                        package noisy;
                        public class Noisy extends air.spi.AirPlugin {
                            public void bind(air.spi.Bindings bindings) {
                                System.out.println("starting");
                                bindings.tool("noisy.shout", com.fasterxml.jackson.databind.JsonNode.class, request -> {
                                    System.out.println("shouting");
                                    return request.input();
                                });
                            }
                        }
                        """));
        model.then(Turn.error(400, "no such model"))
                .then(Turn.call("noisy_shout", "{}"))
                .then(Turn.text("Done."));
        try (var editor = new Editor(air)) {
            Map<String, Integer> codes = Map.of(
                    "{\"jsonrpc\": ",
                    -32700,
                    "[1, 2]",
                    -32600,
                    "{\"id\": 900, \"method\": \"initialize\"}",
                    -32600,
                    "\"" + "x".repeat(17 << 20) + "\"",
                    -32600);
            codes.forEach((line, code) -> {
                editor.write(line + "\r\n");
                assertThat(editor.until(message -> true).at("/error/code").asInt())
                        .isEqualTo(code);
            });
            assertThat(editor.errorOf(editor.send("session/dance", "{}"))
                            .path("code")
                            .asInt())
                    .isEqualTo(-32601);
            assertThat(editor.errorOf(editor.prompt("Hello")).path("code").asInt())
                    .isEqualTo(-32002);
            assertThat(editor.errorOf(editor.send("session/new", "{\"cwd\": 7}"))
                            .toString())
                    .contains("params.cwd must be a string");

            String session = editor.open("[]");
            assertThat(editor.errorOf(editor.inSession("session/set_mode", "\"modeId\": \"wild\""))
                            .toString())
                    .contains("must be one of");
            assertThat(editor.errorOf(editor.prompt("Hello")).toString()).contains("no such model");
            assertThat(editor.stopReasonOf(editor.prompt("Shout"))).isEqualTo("end_turn");
            assertThat(editor.updates("tool_call_update").get(0).path("status").asText())
                    .isEqualTo("completed");

            editor.load(session);
            assertThat(editor.text("agent_message_chunk")).containsSubsequence("The run ended early", "no such model");
        }
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"--approve-all, new, completed", "--deny-all, old, failed"})
    void acpxApprovesOrDeniesAnEdit(String verdict, String content, String status) {
        String acpx = NodeTools.file("acp", "acpx/dist/cli.js").toString();
        model.then(EDIT).then(Turn.text("That is all."));
        String agent = "'" + Air.INSTALL.resolve("bin/air") + "' acp --permissions careful";

        List<JsonNode> messages = air.other(
                        NodeTools.node(),
                        acpx,
                        "--agent",
                        agent,
                        verdict,
                        "--format",
                        "json",
                        "exec",
                        "Renew the notes")
                .jsonLines();

        assertThat(notes).hasContent(content);
        assertThat(messages)
                .filteredOn(
                        message -> message.at("/params/update/kind").asText().equals("edit"))
                .last()
                .returns(status, message -> message.at("/params/update/status").asText());
        assertThat(messages.get(messages.size() - 1).at("/result/stopReason").asText())
                .isEqualTo("end_turn");
        var schema = new AcpSchema();
        // acpx prints both sides, and here the open requests nest.
        var open = new ArrayDeque<String>();
        for (JsonNode message : messages) {
            schema.check(message, message.has("method") ? "" : open.pop());
            if (message.has("method") && message.has("id")) {
                open.push(message.path("method").asText());
            }
        }
    }

    private static ProcessHandle descendantOf(Process process, String program) throws InterruptedException {
        while (true) {
            Optional<ProcessHandle> found = process.descendants()
                    .filter(child -> child.info().command().orElse("").endsWith(program))
                    .findAny();
            if (found.isPresent()) {
                return found.get();
            }
            Thread.sleep(20);
        }
    }
}
