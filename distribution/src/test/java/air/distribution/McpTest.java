package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import air.testkit.ScriptedModel;
import air.testkit.TestJar;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code air mcp}, and Air as a client, against the protocol's own inspector and reference server. */
@Timeout(240)
@Execution(ExecutionMode.CONCURRENT)
class McpTest {
    private static final String APPEND = "{'command': 'echo once >> tally.txt', 'timeout_ms': 60000}";

    private static final TestJar NOISY = TestJar.named("noisy").manifest("""
                    {id: noisy, version: 1.0.0, spi: '1.0', description: Prints., entry: p.Entry,
                     tools: [{name: noisy.wait, description: Waits.}]}""").source("""
                    package p;

                    public class Entry extends air.spi.AirPlugin {
                        public void bind(air.spi.Bindings b) {
                            b.tool("noisy.wait", Object.class, r -> {
                                System.out.println("noise");
                                r.progress("waiting");
                                Thread.sleep(Long.MAX_VALUE);
                                return "";
                            });
                        }
                    }""");

    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder).inThisJvm().rooted();
    }

    @Slow
    @Test
    void theInspectorListsAndCallsTheCheck() {
        air.needs("cmake", "c++");
        air.other("cp", "-R", Air.INSTALL.resolve("docs/examples/median-failing") + "/.", ".")
                .expect(0);

        JsonNode tools =
                inspect("--protocol-era legacy --method tools/list --strict").path("tools");
        assertThat(tools.valueStream().map(tool -> tool.path("name").asText()))
                .contains("cpp.check", "fs.edit")
                .doesNotContain("task.create", "workspace.gc");
        assertThat(tools.valueStream()
                        .filter(tool -> tool.at("/annotations/readOnlyHint").asBoolean()))
                .extracting(tool -> tool.path("name").asText())
                .containsExactly("fs.glob", "fs.grep", "fs.list", "fs.read");

        JsonNode result =
                inspect("--protocol-era modern --method tools/call --tool-name cpp.check --tool-arg analysis=false");
        assertThat(result.at("/structuredContent/status").asText()).isEqualTo("failed");
        assertThat(result.at("/content/0/text").asText()).contains("median({4, 1, 3, 2}) is 2, not 2.5");
    }

    @Test
    void nonsenseEndsNothingAndACallReportsProgressUntilItIsCancelled() throws IOException {
        var peer = new McpPeer(air.installing(NOISY));
        int cancelled;
        int abandoned;
        try (peer) {
            for (String line : List.of("{'jsonrpc': ", "[1]", "null", "{'id': 77}", "x".repeat(17 << 20))) {
                peer.write(line);
                assertThat(peer.until(any -> true).at("/error/code").asInt()).isIn(-32700, -32600);
            }
            assertThat(peer.ask("initialize", "{'protocolVersion': '2025-03-26'}")
                            .at("/result/protocolVersion")
                            .asText())
                    .isEqualTo("2025-03-26");
            assertThat(peer.ask("no/such", "{}").at("/error/code").asInt()).isEqualTo(-32601);
            for (String params :
                    List.of("[]", "{}", "{'name': 'workspace.gc'}", "{'name': 'fs.read', 'arguments': 1}")) {
                assertThat(peer.ask("tools/call", params).at("/error/code").asInt())
                        .as(params)
                        .isEqualTo(-32602);
            }
            assertThat(textOfFailure(peer.call("fs.read", "{'paht': 'a'}"))).contains("did you mean");

            String wait = "{'name': 'noisy.wait', '_meta': {'progressToken': '%s'}}";
            cancelled = peer.begin("tools/call", wait.formatted("one"));
            JsonNode progress = peer.until(McpTest::isWaiting).path("params");
            assertThat(progress.path("progressToken").asText()).isEqualTo("one");
            peer.write("{'jsonrpc': '2.0', 'method': 'notifications/cancelled', 'params': {'requestId': %d}}"
                    .formatted(cancelled));
            assertThat(peer.ask("ping", "{}").path("result")).hasToString("{}");
            abandoned = peer.begin("tools/call", wait.formatted("two"));
            peer.until(McpTest::isWaiting);
        }
        assertThat(peer.heard)
                .extracting(message -> message.path("id").asInt())
                .contains(abandoned)
                .doesNotContain(cancelled);
        assertThat(air.run("events", "list", "--type", "tool.cancelled").out().lines())
                .filteredOn(line -> line.contains("tool.cancelled"))
                .hasSize(2);
    }

    @Slow
    @Test
    void aCallThatNeedsApprovalSucceedsWhenItIsRepeated() throws IOException {
        Path tally = air.project().resolve("tally.txt");
        String first;
        try (var peer = new McpPeer(air, "--permissions", "careful")) {
            first = approvalOf(peer.call("shell.run", APPEND));
            assertThat(approvalOf(peer.call("shell.run", APPEND))).isEqualTo(first);
        }
        assertThat(tally).doesNotExist();
        assertThat(air.json("approve", first).path("status").asText()).isEqualTo("completed");

        try (var peer = new McpPeer(air, "--permissions", "careful")) {
            JsonNode repeated = peer.call("shell.run", APPEND);
            assertThat(repeated.at("/structuredContent/exit_code")).hasToString("0");
            assertThat(tally).hasContent("once");

            air.run("deny", approvalOf(peer.call("shell.run", APPEND))).expect(0);
            assertThat(textOfFailure(peer.call("shell.run", APPEND))).contains("The user denied that");

            approvalOf(peer.call("shell.run", APPEND));
            Disk.replace(air.home().resolve("permissions.yaml"), "rules: [{action: allow, tool: shell.run}]");
            assertThat(peer.call("shell.run", APPEND).path("isError")).hasToString("false");
            assertThat(tally).hasContent("once\nonce");
        }
    }

    @Test
    void airCallsAToolOfTheReferenceServerOnceTheProjectIsTrusted() {
        Disk.replace(
                air.project().resolve(".air/shared/config.yaml"),
                "mcp: {servers: {everything: {command: ['%s', '%s']}}}".formatted(NodeTools.node(), everything()));
        String[] sum = {"tool", "run", "mcp.everything.get-sum", "--input", "{\"a\": 2, \"b\": 40}", "--yes"};
        assertThat(air.run(sum).expect(2).err()).contains("waits for `air trust`");

        air.run("trust", "--yes").expect(0);
        assertThat(air.run(sum).expect(0).out()).isEqualTo("The sum of 2 and 40 is 42.\n");
    }

    @Test
    void theModelIsOfferedTheToolsOfAnEditorsServer() throws IOException {
        String servers = """
                [{"name": "everything", "command": "%s", "args": ["%s"], "env": [{"name": "TOKEN", "value": "the-editors-secret${AS_IT_IS}"}]}]""";
        try (ScriptedModel model = ScriptedModel.start()) {
            model.variables().forEach(air.with("AIR_MODEL", "anthropic/scripted")::with);
            model.then(Turn.call("mcp_everything_get-env", "{}")).then(Turn.text("Seen."));
            try (var editor = new Editor(air)) {
                String session = editor.open(
                        servers.formatted(NodeTools.node(), everything()).strip());
                int prompt = editor.prompt("Look around");
                editor.select(editor.question(), "once");

                assertThat(editor.stopReasonOf(prompt)).isEqualTo("end_turn");
                assertThat(air.sql(session, "SELECT payload_json FROM events").toString())
                        .contains("[secret TOKEN]")
                        .doesNotContain("the-editors-secret");
            }
            assertThat(model.requests().get(0).toolNames()).contains("mcp_everything_echo", "fs_read");
            assertThat(model.requests().get(1).results().get(0).text()).contains("[secret TOKEN]");
            model.assertFinished();
        }
    }

    private JsonNode inspect(String options) {
        Path inspector = NodeTools.file("mcp", "@modelcontextprotocol/inspector/clients/launcher/build/index.js");
        var command = new ArrayList<>(List.of(
                NodeTools.node(),
                inspector.toString(),
                "--cli",
                Air.INSTALL.resolve("bin/air").toString(),
                "mcp"));
        // The inspector hands on only a few variables.
        command.addAll(List.of("-e", "AIR_HOME=" + air.home(), "-e", "JAVA_HOME=" + System.getProperty("java.home")));
        // The first start of a build makes its archive of classes.
        command.addAll(List.of("--connect-timeout", "120000"));
        command.addAll(List.of(options.split(" ")));
        return air.other(command.toArray(String[]::new)).expect(0).json();
    }

    private static Path everything() {
        return NodeTools.file("mcp", "@modelcontextprotocol/server-everything/dist/index.js");
    }

    private static boolean isWaiting(JsonNode message) {
        return message.at("/params/message").asText().equals("waiting");
    }

    private static String approvalOf(JsonNode result) {
        String id = result.at("/_meta/dev.air~1error/detail/approval_id").asText();
        assertThat(textOfFailure(result)).contains("`air approve " + id + "`", "repeat this call");
        return id;
    }

    private static String textOfFailure(JsonNode result) {
        assertThat(result.path("isError").asBoolean()).as(Json.write(result)).isTrue();
        return result.at("/content/0/text").asText();
    }
}
