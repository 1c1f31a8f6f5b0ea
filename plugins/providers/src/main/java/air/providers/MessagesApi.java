package air.providers;

import air.engine.api.Message;
import air.engine.api.ModelCall;
import air.engine.api.ToolSpec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes requests for the Anthropic Messages API. */
final class MessagesApi implements Api {
    private static final String VERSION = "2023-06-01";

    /** The user's last two turns, and the reply between them. */
    private static final int MARKED_TAIL = 3;

    @Override
    public String name() {
        return "anthropic";
    }

    @Override
    public String officialUrl() {
        return "https://api.anthropic.com";
    }

    @Override
    public String path() {
        return "/v1/messages";
    }

    @Override
    public Map<String, String> headers(@Nullable String key) {
        return key == null
                ? Map.of("anthropic-version", VERSION)
                : Map.of("anthropic-version", VERSION, "x-api-key", key);
    }

    @Override
    public Draft draft(Consumer<String> text, Consumer<String> thinking) {
        return new MessagesDraft(text, thinking);
    }

    @Override
    public ObjectNode body(ModelCall call, Endpoint endpoint, Set<Concession> concessions, Encoded encoded) {
        ObjectNode body = Json.object().put("model", call.model().name()).put("max_tokens", endpoint.maxOutputTokens());
        if (!concessions.contains(Concession.NO_STREAM)) {
            body.put("stream", true);
        }
        for (ToolSpec tool : Blocks.inOrder(call.tools())) {
            body.withArrayProperty("tools")
                    .addObject()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .set("input_schema", Blocks.schemaOf(tool));
        }
        cacheThrough(body.path("tools"));
        if (!call.system().isBlank()) {
            cacheThrough(body.putArray("system").add(Blocks.text(call.system())));
        }
        return body.set("messages", messages(call.messages(), encoded));
    }

    /** The last mark writes the cache. The one before finds the last request's entry, however many blocks lie between. */
    private static ArrayNode messages(List<Message> conversation, Encoded encoded) {
        ArrayNode messages = Json.array();
        for (int i = 0; i < conversation.size(); i++) {
            Message message = conversation.get(i);
            if (i >= conversation.size() - MARKED_TAIL && message.speaker() == Message.Speaker.USER) {
                ObjectNode marked = turn(message);
                cacheThrough(marked.path("content"));
                messages.add(marked);
            } else {
                messages.addAll(encoded.of(message, settled -> List.of(turn(settled))));
            }
        }
        return messages;
    }

    private static ObjectNode turn(Message message) {
        ArrayNode content = content(message.blocks());
        return Json.object()
                .put("role", message.speaker() == Message.Speaker.USER ? "user" : "assistant")
                .set("content", content.isEmpty() ? content.add(Blocks.text("(empty)")) : content);
    }

    /** Makes each block anew from the fields that the API knows, and leaves out those that it would reject. */
    private static ArrayNode content(List<JsonNode> blocks) {
        ArrayNode content = Json.array();
        for (JsonNode block : blocks) {
            switch (Blocks.type(block)) {
                case "text" -> {
                    if (!Json.text(block, "text").isBlank()) {
                        content.add(copy(block, "text"));
                    }
                }
                case "thinking" -> {
                    if (!Json.text(block, "signature").isEmpty()) {
                        content.add(copy(block, "thinking", "signature"));
                    }
                }
                case "redacted_thinking" -> content.add(copy(block, "data"));
                case "image" -> content.add(copy(block, "source"));
                case "tool_use" -> content.add(copy(block, "id", "name", "input"));
                case "tool_result" -> content.add(result(block));
                default -> {}
            }
        }
        return content;
    }

    private static ObjectNode result(JsonNode block) {
        ObjectNode result = copy(block, "tool_use_id");
        ArrayNode content = content(Blocks.contentOf(block));
        if (block.path("is_error").asBoolean()) {
            result.put("is_error", true);
            if (content.isEmpty()) {
                content.add(Blocks.text("(empty)"));
            }
        }
        return content.isEmpty() ? result : result.set("content", content);
    }

    private static ObjectNode copy(JsonNode block, String... fields) {
        ObjectNode copy = Json.typed(Blocks.type(block));
        for (String field : fields) {
            copy.set(field, block.path(field));
        }
        return copy;
    }

    private static void cacheThrough(JsonNode items) {
        if (items.path(items.size() - 1) instanceof ObjectNode last) {
            last.set("cache_control", Json.typed("ephemeral"));
        }
    }
}
