package air.providers;

import static air.providers.Client.blocks;
import static air.providers.Client.json;
import static org.assertj.core.api.Assertions.assertThat;

import air.engine.api.Reply;
import air.engine.api.Usage;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shapes that real servers send. */
@Timeout(30)
class StreamsTest {
    private static final String STOP = "{'choices':[{'delta':{},'finish_reason':'stop'}]}";
    private static final String WHOLE = "{'choices':[{'message':{'content':'whole'},'finish_reason':'stop'}]}";

    private final RawServer server = new RawServer();
    private final Client client = new Client("openai", server.url(), "{'max_output_tokens':99}");

    @AfterEach
    void stop() throws IOException {
        client.close();
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsEventsInAnyFraming(String lineEnd) {
        server.then(200, """
                \uFEFF: PROCESSING

                id: 1
                event: message
                data:{'choices':[{'delta':{'content':'é😀','tool_calls':null},'finish_reason':''}],'error':null}

                data:

                data: {'choices':[{'delta':{'content':null},
                data: 'finish_reason':'stop'}],'usage':null}

                data: {'choices':[],'usage':{'prompt_tokens':7000}}""".replace("\n", lineEnd));

        assertThat(client.ask())
                .isEqualTo(
                        new Reply(List.of(Blocks.text("é😀")), "stop", Reply.Ending.FINISHED, new Usage(7000, 0, 0)));
    }

    static Stream<String> twoCalls() {
        return """
                0 x a {"n": | 1 y b {"n": | 0 - - 1} | 1 - - 2}
                - x a {"n": | - - - 1} | - y b {"n":2}
                - x a {"n": | - y b {"n": | - x - 1} | - y - 2}
                - - a {"n":1} | - - b {"n":2}
                0 x a {"n":1} | 0 y b {"n":2}
                0 x a {"n":1} | 1 x b {"n":2}
                0 x a {"n": | 0 x a 1} | 0 x a - | 1 y b {"n":2}
                0 x a {"n": | 0 z - 1} | 1 y - - | 1 - b {"n":2}""".lines();
    }

    /** Each delta is an index, an id, a name and arguments, with a dash for what it lacks. */
    @ParameterizedTest
    @MethodSource("twoCalls")
    void tellsCallsApart(String deltas) {
        server.thenEvents(Stream.concat(Stream.of(deltas.split(" \\| ")).map(StreamsTest::callDelta), Stream.of(STOP))
                .toArray(String[]::new));

        assertThat(client.ask().blocks())
                .map(block -> block.path("name").asText() + Json.write(block.path("input")))
                .containsExactly("a{\"n\":1}", "b{\"n\":2}");
    }

    @Test
    void tellsApartTwoCallsOfOneToolThatHaveNoIds() {
        server.thenEvents(
                callDelta("0 - a {}"),
                delta("'tool_calls':[{'index':0,'function':{'name':'a','arguments':{'n':2}}}]"),
                STOP);

        assertThat(client.ask().blocks()).map(block -> block.path("input")).isEqualTo(blocks("{},{'n':2}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "data: [DONE]\n\n",
                "data: {'choices':[{'delta':{'content':'a'}}]}\n\n",
                "data: {'choi",
                "{'choi"
            })
    void aStreamThatEndsEarlyMayPass(String body) {
        server.then(200, body);

        assertThat(client.failure())
                .hasMessageContaining("broke off")
                .matches(failure -> failure.error().retryable());
    }

    @Test
    void aCallWithNoInputIsNotTrustedWithoutAFinishReason() {
        server.thenEvents(callDelta("0 x a -"), "[DONE]");

        assertThat(client.ask().blocks().get(0).path("input").textValue()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reasoning", "reasoning_content"})
    void givesReasoningBackInItsOwnFieldUnlessThatIsRefused(String field) {
        server.thenEvents(delta("'" + field + "':'hm'"), delta("'content':'So.'"), STOP)
                .then(400, "{'error':{'message':'property " + field + " is unsupported'}}")
                .then(200, WHOLE);
        client.ask();
        client.say("{'type':'text','text':'go on'}");

        client.ask();

        assertThat(client.thoughts).containsExactly("hm");
        assertThat(server.requests.get(1).at("/messages/2/" + field).asText()).isEqualTo("hm");
        assertThat(server.requests.get(2).at("/messages/2")).isEqualTo(json("{'role':'assistant','content':'So.'}"));
    }

    @Test
    void givesSignedReasoningBackWhole() {
        server.thenEvents(
                        delta("'reasoning':'a','reasoning_details':[{'type':'reasoning.text','index':0,'text':'a'}]"),
                        delta("'reasoning':'b','reasoning_details':[{'type':'reasoning.text','index':0,'text':'b'}]"),
                        delta("'reasoning_details':[{'type':'reasoning.text','index':0,'signature':'s'}]"),
                        delta("'reasoning_details':[{'type':'reasoning.encrypted','index':1,'data':'d'}]"),
                        STOP)
                .then(200, WHOLE);
        client.ask();
        client.say("{'type':'text','text':'go on'}");

        client.ask();

        assertThat(server.requests.get(1).at("/messages/2/reasoning_details")).containsExactlyElementsOf(blocks("""
                {'type':'reasoning.text','index':0,'text':'ab','signature':'s'},
                {'type':'reasoning.encrypted','index':1,'data':'d'}"""));
    }

    @Test
    void takesADocumentForAStream() {
        server.then(200, "\n  \n" + WHOLE, "Content-Type: text/event-stream");

        assertThat(client.ask()).isEqualTo(new Reply(List.of(Blocks.text("whole")), "", Reply.Ending.FINISHED, null));
    }

    @Test
    void asksForLessWhenRefusedAndRemembersIt() {
        server.then(422, "{'detail':[{'loc':['body','stream_options'],'msg':'Extra inputs are not permitted'}]}")
                .then(400, "{'error':{'message':'max_tokens is not supported. Use max_completion_tokens instead.'}}")
                .then(500, "{'error':{'message':'Cannot use tools with stream'}}")
                .then(200, WHOLE)
                .then(200, WHOLE);
        client.ask();
        client.say("{'type':'text','text':'go on'}");

        client.ask();

        assertThat(server.requests)
                .map(body -> String.join(
                        " ",
                        Stream.of("max_tokens", "max_completion_tokens", "stream", "stream_options")
                                .filter(body::has)
                                .toList()))
                .containsExactly(
                        "max_tokens stream stream_options",
                        "max_tokens stream",
                        "max_completion_tokens stream",
                        "max_completion_tokens",
                        "max_completion_tokens");
    }

    @Test
    void usesOneConnection() {
        for (int i = 0; i < 3; i++) {
            server.thenEvents(delta("'content':'a'"), STOP, "[DONE]");
            client.ask();
            client.say("{'type':'text','text':'go on'}");
        }

        assertThat(server.connections).hasSize(1);
    }

    @Test
    void skipsWhatTheMessagesApiMayAdd() {
        server.thenEvents(
                "{'type':'message_start','message':{'usage':{'input_tokens':3,'cache_creation_input_tokens':10}}}",
                "{'type':'novelty'}",
                "{'type':'content_block_start','index':0,'content_block':{'type':'novel_block'}}",
                "{'type':'content_block_start','index':1,'content_block':{'type':'text','text':'a'}}",
                "{'type':'content_block_delta','index':1,'delta':{'type':'citations_delta','citation':{}}}",
                "{'type':'message_delta','delta':{'stop_reason':'end_turn'},'usage':{'input_tokens':null,'output_tokens':5}}",
                "{'type':'message_stop'}");

        try (var anthropic = new Client("anthropic", server.url())) {
            assertThat(anthropic.ask())
                    .isEqualTo(new Reply(
                            List.of(Blocks.text("a")), "end_turn", Reply.Ending.FINISHED, new Usage(13, 5, 0)));
        }
    }

    private static String delta(String fields) {
        return "{'choices':[{'delta':{" + fields + "}}]}";
    }

    private static String callDelta(String text) {
        String[] parts = Stream.of(text.split(" "))
                .map(part -> part.equals("-") ? null : part)
                .toArray(String[]::new);
        var call = Json.object()
                .put("index", parts[0] == null ? null : Integer.valueOf(parts[0]))
                .put("id", parts[1]);
        call.putObject("function")
                .put("name", parts[2])
                .put("arguments", parts[3])
                .removeNulls();
        return delta("'tool_calls':[" + Json.write(call.removeNulls()) + "]");
    }
}
