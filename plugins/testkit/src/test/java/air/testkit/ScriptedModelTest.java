package air.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripted model's own rules. Its replies are read by the providers' tests. */
class ScriptedModelTest {
    private static final String MESSAGES = "/v1/messages";
    private static final String CHAT = "/v1/chat/completions";
    private static final Map<String, String> SHORTHAND = Map.of(
            "ASK", "{'role':'user','content':'hi'}",
            "USE", "{'type':'tool_use','id':'a','name':'t','input':{}}",
            "RESULT", "{'type':'tool_result','tool_use_id':'a','content':'ok'}",
            "CACHED", "{'type':'text','text':'x','cache_control':{'type':'ephemeral'}}",
            "CALL", "{'id':'a','type':'function','function':{'name':'t','arguments':'{}'}}",
            "ANSWER", "{'role':'tool','tool_call_id':'a','content':'ok'}");

    private final ScriptedModel model = ScriptedModel.start();
    private final Map<String, String> headers =
            new HashMap<>(Map.of("x-api-key", "k", "anthropic-version", "2023-06-01", "Authorization", "Bearer k"));

    private record Answer(int status, JsonNode body) {}

    @AfterEach
    void stop() {
        model.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            [ASK,{'role':'assistant','content':[USE]},ASK]                                       | without tool_result
            [{'role':'user','content':[RESULT]}]                                                 | unexpected or repeated
            [ASK,{'role':'assistant','content':[USE]},{'role':'user','content':[RESULT,RESULT]}] | unexpected or repeated
            [ASK,{'role':'assistant','content':[USE,USE]},{'role':'user','content':[RESULT]}]    | must be unique
            [ASK,{'role':'assistant','content':[USE]},{'role':'user','content':[CACHED,RESULT]}] | must come first
            [{'role':'user','content':[{'type':'text','text':' '}]}]                             | non-empty
            [{'role':'user','content':[]}]                                                       | non-empty
            [{'role':'user','content':[CACHED,CACHED,CACHED,CACHED,CACHED]}]                     | found 5
            [ASK],'tools':[{'name':'fs.read','input_schema':{'type':'object'}}]                  | fs.read does not match
            """)
    void rejectsWhatTheMessagesApiRejects(String messages, String reason) throws IOException {
        Answer answer = post(MESSAGES, messages);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.body().at("/error/type").asText()).isEqualTo("invalid_request_error");
        assertThatThrownBy(model::assertFinished).hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            [ASK,{'role':'assistant','tool_calls':[CALL]},ASK]               | did not have response
            [ASK,{'role':'assistant','tool_calls':[CALL]},ANSWER,ANSWER]     | must answer
            [ASK,{'role':'assistant','tool_calls':[CALL,CALL]},ANSWER]       | duplicate id
            [ASK,{'role':'assistant','content':null},ASK]                    | expected a string
            [ASK,{'role':'tool','content':[{'type':'image_url'}]}]           | takes no part
            [ASK],'tools':[]                                                 | empty array
            [ASK],'tools':[{'type':'function','function':{'name':'fs.read'}}] | fs.read does not match
            [ASK],'stream_options':{}                                        | only allowed with stream
            """)
    void rejectsWhatChatCompletionsRejects(String messages, String reason) throws IOException {
        Answer answer = post(CHAT, messages);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.body().at("/error/message").asText()).contains(reason);
    }

    @Test
    void takesThinkingBackUnchangedOrNotAtAll() throws IOException {
        model.then(Turn.thinking("hm").andText("so").andRedactedThinking()).otherwise(request -> Turn.text("ok"));
        List<String> blocks = Json.list(post(MESSAGES, "[ASK]").body().path("content"), Json::write);

        assertThat(replay(blocks.get(0), blocks.get(1), blocks.get(2))).isEqualTo(200);
        assertThat(replay(blocks.get(1))).isEqualTo(200);
        assertThat(replay(blocks.get(0).replace("hm", "ah"), blocks.get(1), blocks.get(2)))
                .isEqualTo(400);
        assertThat(replay(blocks.get(0), blocks.get(2), blocks.get(1))).isEqualTo(400);
        assertThat(replay(blocks.get(0), blocks.get(1))).isEqualTo(400);
    }

    @Test
    void demandsItsHeaders() throws IOException {
        headers.remove("anthropic-version");
        assertThat(post(MESSAGES, "[ASK]").status()).isEqualTo(400);
        headers.clear();
        assertThat(post(MESSAGES, "[ASK]").status()).isEqualTo(401);
        assertThat(post(CHAT, "[ASK]").status()).isEqualTo(401);
    }

    @Test
    void showsBothApisAlike() throws IOException {
        model.otherwise(request -> Turn.text("after " + request.replies()));

        post(MESSAGES, "[ASK,{'role':'assistant','content':[USE]},{'role':'user','content':[RESULT]}],'system':'s'");
        Answer answer =
                post(CHAT, "[{'role':'system','content':'s'},ASK,{'role':'assistant','tool_calls':[CALL]},ANSWER]");

        assertThat(answer.body().at("/choices/0/message/content").asText()).isEqualTo("after 1");
        assertThat(model.requests()).hasSize(2).allSatisfy(request -> {
            assertThat(request.system()).isEqualTo("s");
            assertThat(request.messages()).isEqualTo(model.requests().get(0).messages());
            assertThat(request.last().results()).containsExactly(new ModelRequest.Result("a", "ok", false));
        });
    }

    @Test
    void tellsOfAScriptThatIsTooLongOrTooShort() throws IOException {
        model.then(Turn.text("one"));
        assertThatThrownBy(model::assertFinished).hasMessageContaining("not asked for: 1");
        post(CHAT, "[ASK]");
        model.assertFinished();

        assertThat(post(CHAT, "[ASK]").status()).isEqualTo(400);
        assertThat(model.rejections()).containsExactly("the script has no turn left for request 2");
    }

    private int replay(String... blocks) throws IOException {
        return post(MESSAGES, "[ASK,{'role':'assistant','content':[" + String.join(",", blocks) + "]},ASK]")
                .status();
    }

    private Answer post(String path, String messages) throws IOException {
        String body = "{'model':'m','max_tokens':9,'messages':" + messages + "}";
        for (var entry : SHORTHAND.entrySet()) {
            body = body.replace(entry.getKey(), entry.getValue());
        }
        var connection =
                (HttpURLConnection) URI.create(model.url() + path).toURL().openConnection(Proxy.NO_PROXY);
        headers.forEach(connection::setRequestProperty);
        connection.setDoOutput(true);
        connection.getOutputStream().write(body.replace('\'', '"').getBytes(UTF_8));
        int status = connection.getResponseCode();
        try (var in = status == 200 ? connection.getInputStream() : connection.getErrorStream()) {
            return new Answer(status, Json.parse(in.readAllBytes()));
        }
    }
}
