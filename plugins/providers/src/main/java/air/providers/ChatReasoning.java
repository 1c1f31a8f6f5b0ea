package air.providers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/**
 * The thinking that compatible servers add to Chat Completions. It is kept as a thinking block with no signature, which
 * notes the field that it came in so that it can go back there.
 */
final class ChatReasoning {
    private static final List<String> FIELDS = List.of("reasoning_content", "reasoning");
    private static final String ORIGIN = "chat_field";
    /** OpenRouter's form, which carries the signatures of the model behind it. */
    private static final String DETAILS = "reasoning_details";

    private final StringBuilder text = new StringBuilder();
    private final ArrayNode details = Json.array();
    private String field = "";

    /** Takes the thinking of a delta, and gives its text. Some servers send the same in both fields. */
    String take(JsonNode delta) {
        delta.path(DETAILS).forEach(this::addDetail);
        for (String candidate : FIELDS) {
            String piece = Json.text(delta, candidate);
            if (!piece.isEmpty()) {
                field = candidate;
                text.append(piece);
                return piece;
            }
        }
        return "";
    }

    Optional<JsonNode> block() {
        if (text.isEmpty() && details.isEmpty()) {
            return Optional.empty();
        }
        ObjectNode block = Json.typed("thinking").put("thinking", text.toString());
        return Optional.of(details.isEmpty() ? block.put(ORIGIN, field) : block.set(DETAILS, details));
    }

    /** Puts a block back into the model's message. One from the Messages API has no place there, and is dropped. */
    static void replay(JsonNode block, ObjectNode message) {
        if (block.has(DETAILS)) {
            message.set(DETAILS, block.path(DETAILS));
        } else if (FIELDS.contains(Json.text(block, ORIGIN))) {
            message.put(Json.text(block, ORIGIN), Json.text(block, "thinking"));
        }
    }

    /** A signature covers a whole thought, so the pieces of one are joined. */
    private void addDetail(JsonNode piece) {
        if (!(details.path(details.size() - 1) instanceof ObjectNode last)
                || piece.has("data")
                || !Json.text(last, "signature").isEmpty()
                || !Blocks.type(last).equals(Blocks.type(piece))
                || !last.path("index").equals(piece.path("index"))) {
            details.add(piece);
            return;
        }
        piece.forEachEntry((name, value) -> {
            if (name.equals("text") || name.equals("summary")) {
                last.put(name, Json.text(last, name) + value.asText(""));
            } else if (!value.isNull()) {
                last.set(name, value);
            }
        });
    }
}
