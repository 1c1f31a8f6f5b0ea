package air.providers;

import static air.providers.Client.blocks;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import air.engine.api.Reply;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both APIs against a mock that others wrote, which cannot share a misreading of ours. {@code .ci/run} installs it. */
@Timeout(60)
class AimockTest {
    private static final Path TOOLS = Path.of("../../.ci/tools");
    private static final Path AIMOCK = TOOLS.resolve("aimock/node_modules/@copilotkit/aimock/dist/cli.js");

    private static Process server;
    private static String url;

    @BeforeAll
    static void start() throws IOException {
        assumeTrue(Files.exists(AIMOCK) || System.getenv("CI") != null, "aimock is not installed");
        Path ownNode = TOOLS.resolve("node/bin/node");
        String node = Files.exists(ownNode) ? ownNode.toString() : "node";
        var builder = new ProcessBuilder(
                node,
                AIMOCK.toString(),
                "--host",
                "127.0.0.1",
                "--port",
                "0",
                "--fixtures",
                "src/test/resources/aimock.json");
        builder.environment().clear();
        server = builder.redirectErrorStream(true).start();
        url = server.inputReader(UTF_8)
                .lines()
                .filter(line -> line.contains("listening on http://127.0.0.1:"))
                .map(line -> line.substring(line.indexOf("http://")).strip())
                .findFirst()
                .orElseThrow(() -> new AssertionError("aimock did not start"));
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.destroyForcibly();
        }
    }

    @ParameterizedTest
    @CsvSource({"anthropic, true", "anthropic, false", "openai, true", "openai, false"})
    void holdsAConversationWithTools(String api, boolean stream) {
        try (var client = new Client(api, url, "{'stream':" + stream + "}")) {
            List<JsonNode> first = client.ask().blocks();
            assertThat(first).map(Blocks::type).containsExactly("thinking", "tool_use", "tool_use");
            assertThat(first.get(0).path("thinking").asText()).isEqualTo("The file will tell me what I need.");
            assertThat(first.subList(1, 3))
                    .map(call -> call.path("input"))
                    .isEqualTo(blocks("{'path':'a/rather/long/path/to/main.cpp'},{'command':'true'}"));
            client.say(
                    "{'type':'tool_result','tool_use_id':%s,'content':'a'},{'type':'tool_result','tool_use_id':%s,'content':'b'}"
                            .formatted(first.get(1).path("id"), first.get(2).path("id")));

            Reply second = client.ask();

            assertThat(second.blocks())
                    .containsExactly(Blocks.text("The file greets the wörld, and that is all it does."));
            assertThat(second.ending()).isEqualTo(Reply.Ending.FINISHED);
            assertThat(client.texts.size() > 1).isEqualTo(stream);
        }
    }
}
