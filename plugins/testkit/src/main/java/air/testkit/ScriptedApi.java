package air.testkit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Supplier;

/** The server's side of one API. */
interface ScriptedApi {

    String name();

    String keyHeader();

    ModelRequest.Content read(JsonNode body);

    /** Throws the {@link Refusal} that the real API would answer with. */
    void check(ModelRequest request);

    Refusal overflow(long tokens, long window);

    Refusal overload();

    JsonNode error(Refusal refusal);

    JsonNode whole(Turn turn, ModelRequest request, Supplier<String> ids);

    /** The events of a stream, up to the turn's mishap if it has one. */
    List<String> stream(Turn turn, ModelRequest request, Supplier<String> ids);

    String errorEvent(Refusal refusal);

    /** Both APIs take content as a string or as a list of typed parts. */
    static String textOf(JsonNode content) {
        return content.isTextual()
                ? content.asText()
                : ofType(content, "text").stream()
                        .map(part -> part.path("text").asText())
                        .collect(joining("\n"));
    }

    static List<JsonNode> ofType(JsonNode content, String type) {
        return content.valueStream()
                .filter(part -> part.path("type").asText().equals(type))
                .toList();
    }
}
