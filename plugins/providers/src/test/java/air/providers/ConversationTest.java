package air.providers;

import static air.providers.Client.blocks;
import static air.providers.Client.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.engine.api.Message;
import air.engine.api.ModelFailure;
import air.engine.api.Reply;
import air.engine.api.ToolSpec;
import air.engine.api.Usage;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What both APIs must do alike, against the scripted model. */
@ParameterizedClass
@ValueSource(strings = {"anthropic", "openai"})
@Timeout(30)
class ConversationTest {
    private static final String IMAGE =
            "{'type':'image','source':{'type':'base64','media_type':'image/png','data':'AA=='}}";
    private static final Turn READ = Turn.text("Looking.").andCall("a", "fs_read", "{\"path\": \"ü.cpp\"}");

    @Parameter
    String api;

    private final ScriptedModel model = ScriptedModel.start();
    private Client client;

    @BeforeEach
    void connect() {
        client = new Client(api, model.url());
    }

    @AfterEach
    void finish() {
        client.close();
        model.close();
        model.assertFinished();
    }

    @Test
    void streamsTextThinkingCallsAndUsage() {
        model.then(Turn.thinking("hmm")
                .andText("é😀!")
                .andCall("a", "fs_read", "{\"n\": 1.50}")
                .andCall("b", "shell_run", "")
                .inChunks(3)
                .usage(100, 7, 60));

        Reply reply = client.ask();

        assertThat(client.thoughts).containsExactly("h", "m", "m");
        assertThat(client.texts).containsExactly("é", "😀", "!");
        assertThat(reply.blocks().get(0).path("thinking").asText()).isEqualTo("hmm");
        assertThat(reply.blocks().subList(1, 4)).isEqualTo(blocks("""
                {'type':'text','text':'é😀!'},
                {'type':'tool_use','id':'a','name':'fs_read','input':{'n':1.50}},
                {'type':'tool_use','id':'b','name':'shell_run','input':{}}"""));
        assertThat(reply.usage()).isEqualTo(new Usage(100, 7, 60));
        assertThat(reply.finishReason()).isEqualTo(api.equals("openai") ? "tool_calls" : "tool_use");
        assertThat(reply.ending()).isEqualTo(Reply.Ending.FINISHED);
    }

    @Test
    void givesTheSameReplyWithoutAStream() {
        Turn turn = Turn.thinking("hmm")
                .andText("So.")
                .andCall("a", "fs_read", "{\"n\":1}")
                .usage(9, 2, 1);
        model.then(turn).then(turn);
        Reply streamed = client.ask();
        configure("{'stream':false}");

        assertThat(client.ask()).isEqualTo(new Reply(streamed.blocks(), "", streamed.ending(), streamed.usage()));
        assertThat(client.texts).isEmpty();
        assertThat(lastRequest().streamed()).isFalse();
    }

    @Test
    void sendsResultsAndTheirImages() {
        model.then(READ.andCall("b", "shell_run", "{}")).then(Turn.text("Done."));
        client.ask();
        client.say("""
                {'type':'tool_result','tool_use_id':'a','content':[{'type':'text','text':'seen'},%s]},
                {'type':'tool_result','tool_use_id':'b','content':[{'type':'text','text':''}],'is_error':true},
                {'type':'text','text':'and this'},%s""".formatted(IMAGE, IMAGE));

        client.ask();

        ModelRequest request = lastRequest();
        assertThat(request.system()).isEqualTo("Be brief.");
        assertThat(request.messages().get(1).calls())
                .contains(new ModelRequest.Call("a", "fs_read", "{\"path\":\"ü.cpp\"}"));
        assertThat(request.last().results()).hasSize(2).contains(new ModelRequest.Result("a", "seen", false));
        assertThat(request.last().text()).endsWith("and this");
        assertThat(request.last().images()).isEqualTo(2);
    }

    @Test
    void replaysThinkingUnchangedAndInOrder() {
        model.then(Turn.thinking("first").andText("So.").andRedactedThinking().andCall("a", "fs_read", "{}"))
                .then(Turn.text("Done."));
        Reply reply = client.ask();
        client.say("{'type':'tool_result','tool_use_id':'a','content':'ok'}");

        client.ask();

        assertThat(lastRequest().messages().get(1).thinking()).containsExactly("first");
        if (api.equals("anthropic")) {
            assertThat(lastRequest().body().at("/messages/1/content"))
                    .hasSize(4)
                    .containsExactlyElementsOf(reply.blocks());
        }
    }

    @Test
    void dropsTheThinkingOfTheOtherApi() {
        model.then(Turn.thinking("secret").andRedactedThinking().andText("So.")).then(Turn.text("Done."));
        try (var other = new Client(api.equals("openai") ? "anthropic" : "openai", model.url())) {
            client.messages.add(
                    new Message(Message.Speaker.ASSISTANT, other.ask().blocks()));
        }
        client.say("{'type':'text','text':'go on'}");

        client.ask();

        assertThat(lastRequest().rawBody()).contains("So.").doesNotContain("secret", "thinking");
    }

    @Test
    void keepsThePrefixStable() {
        model.otherwise(request -> Turn.text("Yes."));
        for (int i = 0; i < 4; i++) {
            client.ask();
            client.say("{'type':'text','text':'more'}");
            Collections.reverse(client.tools);
        }

        List<String> bodies = model.requests().stream()
                .map(request -> request.rawBody().replace(",\"cache_control\":{\"type\":\"ephemeral\"}", ""))
                .toList();
        for (int i = 1; i < bodies.size(); i++) {
            assertThat(bodies.get(i)).startsWith(bodies.get(i - 1).replaceFirst("]}$", ""));
        }
        if (api.equals("anthropic")) {
            assertThat(List.of("/tools/1", "/system/0", "/messages/4/content/0", "/messages/6/content/0"))
                    .allMatch(place -> lastRequest().body().at(place).has("cache_control"));
        }
    }

    @Test
    void sendsOnlyWhatServersTake() {
        model.then(Turn.text("Yes."));
        client.tools.add(new ToolSpec("either", "Does it.", json("{'type':'object','oneOf':[{'required':['a']}]}")));
        client.messages.set(0, new Message(Message.Speaker.USER, List.of(Blocks.text("half \uD83D"))));

        client.ask();

        assertThat(lastRequest().rawBody()).contains("half ?").doesNotContain("oneOf");
    }

    @Test
    void addsAndRemovesFieldsAsConfigured() {
        model.then(Turn.text("Yes."));
        configure(
                "{'max_output_tokens':500,'extra_body':{'top_p':0.5,'seed':1},'models':{'m':{'extra_body':{'seed':2,'tools':null}}}}");

        client.ask();

        assertThat(lastRequest().rawBody())
                .contains("\"max_tokens\":500", "\"top_p\":0.5", "\"seed\":2")
                .doesNotContain("tools");
    }

    @Test
    void reportsNoUsageWhenNoneCame() {
        model.then(Turn.text("Yes.").withoutUsage());

        assertThat(client.ask().usage()).isNull();
    }

    @Test
    void keepsACallThatWasCutOffAsText() {
        for (String settings : List.of("{}", "{'stream':false}")) {
            for (String input : List.of("{\"path\": \"a", "")) {
                model.then(READ.andCall("shell_run", input).cutOff());
                configure(settings);

                Reply reply = client.ask();

                assertThat(reply.ending()).isEqualTo(Reply.Ending.CUT_OFF);
                assertThat(reply.blocks().get(1).path("input")).isEqualTo(json("{'path':'ü.cpp'}"));
                assertThat(reply.blocks().get(2).path("input").isTextual()).isTrue();
            }
        }
    }

    @Test
    void keepsInputThatIsNotOneObjectAsText() {
        model.then(Turn.call("fs_read", "[1]").andCall("fs_read", "{}{}").andCall("fs_read", "{a}"));

        assertThat(client.ask().blocks())
                .map(block -> block.path("input").textValue())
                .containsExactly("[1]", "{}{}", "{a}");
    }

    @Test
    void tellsOfARefusal() {
        model.then(Turn.empty().refused());

        assertThat(client.ask().ending()).isEqualTo(Reply.Ending.REFUSED);
    }

    @Test
    void aStreamThatBreaksInACallGivesNoReplyAndMayPass() {
        for (Turn turn : List.of(READ.overloadedMidway(), READ.disconnectedMidway())) {
            model.then(turn);
            assertThat(client.failure().error().retryable()).isTrue();
        }
        assertThat(model.requests()).hasSize(2);
    }

    @Test
    void silenceEndsAtTheIdleTimeout() {
        for (Turn turn : List.of(Turn.silence(), READ.stalledMidway())) {
            model.then(turn);
            configure("{'idle_timeout_ms':400}");

            ModelFailure failure = client.failure();

            assertThat(failure)
                    .hasMessageContaining("silent for 400 ms")
                    .hasMessageContaining(api + ".idle_timeout_ms");
            assertThat(failure.error().retryable()).isTrue();
        }
    }

    @Test
    void cancellingEndsAStalledStream() {
        model.then(Turn.text("Thinking about it").stalledMidway());
        client.cancellation = () -> !client.texts.isEmpty();

        assertThatThrownBy(client::ask).hasMessage("cancelled");
    }

    @Test
    void passesOnHowLongToWait() {
        model.then(Turn.error(429, "slow down").retryAfter(Duration.ofSeconds(7)));

        assertThat(client.failure().retryAfter()).contains(Duration.ofSeconds(7));
    }

    @Test
    void knowsAnOverflow() {
        model.contextWindow(5);

        assertThat(client.failure().isOverflow()).isTrue();
    }

    private void configure(String settings) {
        client.close();
        client = new Client(api, model.url(), settings);
    }

    private ModelRequest lastRequest() {
        return model.requests().get(model.requests().size() - 1);
    }
}
