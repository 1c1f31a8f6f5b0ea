package air.providers;

import static java.util.stream.Collectors.joining;

import air.engine.api.Message;
import air.engine.api.ModelCall;
import air.engine.api.ToolSpec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes requests for Chat Completions, in the form that the most servers take. */
final class ChatApi implements Api {

    @Override
    public String name() {
        return "openai";
    }

    @Override
    public String officialUrl() {
        return "https://api.openai.com/v1";
    }

    @Override
    public String path() {
        return "/chat/completions";
    }

    @Override
    public Map<String, String> headers(@Nullable String key) {
        return key == null ? Map.of() : Map.of("Authorization", "Bearer " + key);
    }

    @Override
    public Draft draft(Consumer<String> text, Consumer<String> thinking) {
        return new ChatDraft(text, thinking);
    }

    @Override
    public ObjectNode body(ModelCall call, Endpoint endpoint, Set<Concession> concessions, Encoded encoded) {
        ObjectNode body = Json.object().put("model", call.model().name());
        // Servers refuse a limit above the model's own, so none is guessed. Some know only the older name for it.
        if (endpoint.outputLimited()) {
            boolean newer = endpoint.official() || concessions.contains(Concession.MAX_COMPLETION_TOKENS);
            body.put(newer ? "max_completion_tokens" : "max_tokens", endpoint.maxOutputTokens());
        }
        if (!concessions.contains(Concession.NO_STREAM)) {
            body.put("stream", true);
            if (!concessions.contains(Concession.NO_STREAM_OPTIONS)) {
                body.putObject("stream_options").put("include_usage", true);
            }
        }
        for (ToolSpec tool : Blocks.inOrder(call.tools())) {
            body.withArrayProperty("tools").addAll(encoded.of(tool, ChatApi::function));
        }
        ArrayNode messages = body.putArray("messages");
        if (!call.system().isBlank()) {
            messages.add(message("system", call.system()));
        }
        for (Message message : call.messages()) {
            messages.addAll(encoded.of(
                    message,
                    turn -> turn.speaker() == Message.Speaker.USER
                            ? usersTurn(turn.blocks())
                            : List.of(modelsTurn(turn.blocks(), !concessions.contains(Concession.NO_REASONING)))));
        }
        return body;
    }

    private static List<JsonNode> function(ToolSpec tool) {
        ObjectNode function = Json.object()
                .put("name", tool.name())
                .put("description", tool.description())
                .set("parameters", Blocks.schemaOf(tool));
        return List.of(Json.typed("function").<JsonNode>set("function", function));
    }

    /** A tool's message takes only text, so the images of results follow in a message of the user. */
    private static List<JsonNode> usersTurn(List<JsonNode> blocks) {
        var messages = new ArrayList<JsonNode>();
        var said = new ArrayList<JsonNode>();
        for (JsonNode block : blocks) {
            if (!Blocks.type(block).equals("tool_result")) {
                said.add(block);
                continue;
            }
            String id = Json.text(block, "tool_use_id");
            List<JsonNode> content = Blocks.contentOf(block);
            messages.add(message("tool", textOf(content)).put("tool_call_id", id));
            for (JsonNode image : ofType(content, "image")) {
                said.add(Blocks.text("An image from the result of " + id + ":"));
                said.add(image);
            }
        }
        if (!ofType(said, "image").isEmpty()) {
            messages.add(Json.object().put("role", "user").set("content", parts(said)));
        } else if (messages.isEmpty() || !said.isEmpty()) {
            messages.add(message("user", textOf(said)));
        }
        return messages;
    }

    private static ArrayNode parts(List<JsonNode> blocks) {
        ArrayNode parts = Json.array();
        for (JsonNode block : blocks) {
            if (Blocks.type(block).equals("image")) {
                parts.add(Json.typed("image_url")
                        .set("image_url", Json.object().put("url", urlOf(block.path("source")))));
            } else if (!Json.text(block, "text").isEmpty()) {
                parts.add(Blocks.text(Json.text(block, "text")));
            }
        }
        return parts;
    }

    private static String urlOf(JsonNode source) {
        return source.has("url")
                ? Json.text(source, "url")
                : "data:" + Json.text(source, "media_type") + ";base64," + Json.text(source, "data");
    }

    private static ObjectNode modelsTurn(List<JsonNode> blocks, boolean withReasoning) {
        String text = textOf(blocks);
        List<JsonNode> calls = ofType(blocks, "tool_use");
        ObjectNode message = message("assistant", text.isEmpty() && !calls.isEmpty() ? null : text);
        for (JsonNode call : calls) {
            ObjectNode function =
                    Json.object().put("name", Json.text(call, "name")).put("arguments", Json.write(call.path("input")));
            message.withArrayProperty("tool_calls")
                    .add(Json.typed("function").put("id", Json.text(call, "id")).set("function", function));
        }
        if (withReasoning) {
            ofType(blocks, "thinking").forEach(thinking -> ChatReasoning.replay(thinking, message));
        }
        return message;
    }

    private static ObjectNode message(String role, @Nullable String content) {
        return Json.object().put("role", role).put("content", content);
    }

    private static String textOf(List<JsonNode> blocks) {
        return ofType(blocks, "text").stream()
                .map(block -> Json.text(block, "text"))
                .collect(joining("\n\n"));
    }

    private static List<JsonNode> ofType(List<JsonNode> blocks, String type) {
        return blocks.stream().filter(block -> Blocks.type(block).equals(type)).toList();
    }
}
