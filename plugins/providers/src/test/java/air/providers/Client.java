package air.providers;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import air.engine.api.Message;
import air.engine.api.ModelCall;
import air.engine.api.ModelFailure;
import air.engine.api.ModelName;
import air.engine.api.ModelProvider;
import air.engine.api.Reply;
import air.engine.api.ToolSpec;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stands where the engine does. It is always given an address on loopback. */
final class Client implements ModelCall, AutoCloseable {
    static final String KEY = "sk-test-0123456789abcdef";
    static final Clock CLOCK = Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC);

    final List<String> texts = new ArrayList<>();
    final List<String> thoughts = new ArrayList<>();
    final List<Message> messages = new ArrayList<>();
    final List<ToolSpec> tools = new ArrayList<>(List.of(tool("fs_read"), tool("shell_run")));
    Cancellation cancellation = () -> false;

    private final Transport transport = new Transport();
    private final String api;
    private final ModelProvider provider;

    Client(String api, String url) {
        this(api, url, "{}");
    }

    Client(String api, String url, String settings) {
        this.api = api;
        var variables = Map.of(
                "ANTHROPIC_BASE_URL",
                url,
                "OPENAI_BASE_URL",
                url + "/v1",
                "ANTHROPIC_API_KEY",
                KEY,
                "OPENAI_API_KEY",
                KEY);
        provider = new HttpProvider(
                api.equals("anthropic") ? new MessagesApi() : new ChatApi(),
                new Settings(Json.object().set(api, json(settings)), name -> Optional.ofNullable(variables.get(name))),
                transport,
                CLOCK);
        say("{'type':'text','text':'hello'}");
    }

    /** JSON with single quotes for double ones. */
    static JsonNode json(String text) {
        JsonNode parsed = Json.parse(text.replace('\'', '"'));
        if (parsed.isMissingNode()) {
            throw new IllegalArgumentException(text);
        }
        return parsed;
    }

    static List<JsonNode> blocks(String text) {
        return json("[" + text + "]").valueStream().toList();
    }

    static ToolSpec tool(String name) {
        return new ToolSpec(name, "Does it.", json("{'type':'object'}"));
    }

    void say(String blocks) {
        messages.add(new Message(Message.Speaker.USER, blocks(blocks)));
    }

    /** Asks, and adds the reply to the conversation. */
    Reply ask() {
        Reply reply = provider.complete(this);
        messages.add(new Message(Message.Speaker.ASSISTANT, reply.blocks()));
        return reply;
    }

    ModelFailure failure() {
        return catchThrowableOfType(ModelFailure.class, this::ask);
    }

    @Override
    public ModelName model() {
        return new ModelName(api, "m");
    }

    @Override
    public String system() {
        return "Be brief.";
    }

    @Override
    public List<Message> messages() {
        return messages;
    }

    @Override
    public List<ToolSpec> tools() {
        return tools;
    }

    @Override
    public Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void text(String delta) {
        texts.add(delta);
    }

    @Override
    public void thinking(String delta) {
        thoughts.add(delta);
    }

    @Override
    public void close() {
        transport.close();
    }
}
