package air.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What a {@link ScriptedModel} was asked, read the same way for both APIs. */
public final class ModelRequest {
    private static final int CHARACTERS_PER_TOKEN = 4;
    private static final int TOKENS_PER_IMAGE = 1000;

    private final String api;
    private final Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] bytes;
    private final JsonNode body;
    private final Content content;

    /**
     * One side's turn. The results that Chat Completions sends as messages of their own are in the user's next turn.
     *
     * @param role {@code user} or {@code assistant}
     * @param text its texts, joined by line ends, without those of results
     * @param thinking the texts of its thinking
     * @param calls the tools that it calls
     * @param results the results that it brings
     * @param images how many it holds, those of results included
     */
    public record Message(
            String role, String text, List<String> thinking, List<Call> calls, List<Result> results, int images) {}

    /**
     * An earlier call of the model.
     *
     * @param id the id that the client gave it
     * @param tool the name on the wire
     * @param input JSON
     */
    public record Call(String id, String tool, String input) {}

    /**
     * A tool's result.
     *
     * @param callId the id of its call
     * @param text its texts, joined by line ends
     * @param error whether it is marked as one, which only the Messages API can do
     */
    public record Result(String callId, String text, boolean error) {}

    record Content(String system, List<String> toolNames, List<Message> messages) {}

    ModelRequest(String api, Map<String, List<String>> headers, byte[] bytes, JsonNode body, Content content) {
        this.api = api;
        this.headers.putAll(headers);
        this.bytes = bytes;
        this.body = body;
        this.content = content;
    }

    /** {@code anthropic} or {@code openai}. */
    public String api() {
        return api;
    }

    /** The model's name, without a provider. */
    public String model() {
        return body.path("model").asText();
    }

    /** Whether a stream was asked for. */
    public boolean streamed() {
        return body.path("stream").asBoolean();
    }

    /** The system prompt; empty if there is none. */
    public String system() {
        return content.system();
    }

    /** The names of the tools on offer, in the order sent. */
    public List<String> toolNames() {
        return content.toolNames();
    }

    /** The conversation, without the system prompt. */
    public List<Message> messages() {
        return content.messages();
    }

    /** The message that is to be answered. */
    public Message last() {
        return messages().get(messages().size() - 1);
    }

    /** How many replies of the model the conversation holds: 0 in the first request. */
    public int replies() {
        return (int) messages().stream()
                .filter(message -> message.role().equals("assistant"))
                .count();
    }

    /** All the results of the conversation, the oldest first. */
    public List<Result> results() {
        return messages().stream()
                .flatMap(message -> message.results().stream())
                .toList();
    }

    /** The size that the model counts: a token for four characters of prompt, tools and messages, and 1,000 an image. */
    public long tokens() {
        long characters =
                (long) system().length() + Json.write(body.path("tools")).length();
        long images = 0;
        for (Message message : messages()) {
            characters += message.text().length()
                    + message.thinking().stream().mapToLong(String::length).sum()
                    + message.calls().stream()
                            .mapToLong(call -> call.input().length())
                            .sum()
                    + message.results().stream()
                            .mapToLong(result -> result.text().length())
                            .sum();
            images += message.images();
        }
        return tokensOf(characters) + images * TOKENS_PER_IMAGE;
    }

    /** A header, whatever the case of its name. */
    public Optional<String> header(String name) {
        return headers.getOrDefault(name, List.of()).stream().findFirst();
    }

    /** The body, in the API's own shape. */
    public JsonNode body() {
        return body;
    }

    /** The body, exactly as it was sent. */
    public String rawBody() {
        return new String(bytes, UTF_8);
    }

    @Override
    public String toString() {
        return rawBody();
    }

    static long tokensOf(long characters) {
        return (characters + CHARACTERS_PER_TOKEN - 1) / CHARACTERS_PER_TOKEN;
    }
}
