package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorModesTest {

    @Test
    void aSessionIsLoadedInItsModeButNeverLooserThanAirWasStarted(@TempDir Path folder) throws IOException {
        Air air = new Air(folder).rooted();
        String loose;
        String strict;
        try (var editor = new Editor(air)) {
            loose = editor.open("[]");
            editor.choose("high");
            strict = editor.open("[]");
            editor.choose("high");
            editor.choose("read-only");
        }
        String place =
                "\"mcpServers\": [], \"cwd\": " + new TextNode(air.project().toString());
        Path requests = Files.write(
                folder.resolve("requests"),
                List.of(
                        request("load", strict, place),
                        request("load", loose, place),
                        request("set_mode", loose, "\"modeId\": \"high\"")));

        List<JsonNode> responses = air.finish(
                        air.command("acp", "--permissions", "careful").redirectInput(requests.toFile()))
                .expect(0)
                .jsonLines();

        assertThat(responses.get(0).at("/result/modes/currentModeId").asText()).isEqualTo("read-only");
        JsonNode limited = responses.get(1).at("/result/modes");
        assertThat(limited.path("currentModeId").asText()).isEqualTo("direct");
        assertThat(limited.findValuesAsText("id")).containsExactly("direct", "careful", "read-only", "delegate");
        assertThat(responses.get(2).at("/error/message").asText()).contains("more than the --permissions careful");
    }

    private static String request(String method, String session, String more) {
        return "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"session/%s\", \"params\": {\"sessionId\": \"%s\", %s}}"
                .formatted(method, session, more);
    }
}
