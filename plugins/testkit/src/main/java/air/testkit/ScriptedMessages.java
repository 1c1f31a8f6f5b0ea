package air.testkit;

import static air.testkit.ScriptedApi.ofType;
import static air.testkit.ScriptedApi.textOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;

/** Answers as the Anthropic Messages API does. */
final class ScriptedMessages implements ScriptedApi {

    @Override
    public String name() {
        return "anthropic";
    }

    @Override
    public String keyHeader() {
        return "x-api-key";
    }

    @Override
    public ModelRequest.Content read(JsonNode body) {
        return new ModelRequest.Content(
                textOf(body.path("system")),
                Json.list(body.path("tools"), tool -> tool.path("name").asText()),
                Json.list(body.path("messages"), ScriptedMessages::message));
    }

    @Override
    public void check(ModelRequest request) {
        MessagesRules.check(request);
    }

    @Override
    public Refusal overflow(long tokens, long window) {
        return new Refusal(400, null, "prompt is too long: " + tokens + " tokens > " + window + " maximum");
    }

    @Override
    public Refusal overload() {
        return new Refusal(529, null, "Overloaded");
    }

    @Override
    public JsonNode error(Refusal refusal) {
        String type = switch (refusal.status()) {
            case 401 -> "authentication_error";
            case 402 -> "billing_error";
            case 403 -> "permission_error";
            case 404 -> "not_found_error";
            case 413 -> "request_too_large";
            case 429 -> "rate_limit_error";
            case 529 -> "overloaded_error";
            default -> refusal.status() < 500 ? "invalid_request_error" : "api_error";
        };
        return typed("error").set("error", typed(type).put("message", refusal.getMessage()));
    }

    @Override
    public String errorEvent(Refusal refusal) {
        return event(error(refusal));
    }

    @Override
    public JsonNode whole(Turn turn, ModelRequest request, Supplier<String> ids) {
        ObjectNode message = envelope(turn, request, ids).put("stop_reason", stopReason(turn));
        ArrayNode content = message.putArray("content");
        for (int i = 0; i < turn.parts().size(); i++) {
            content.add(block(turn, i, ids));
        }
        return message;
    }

    @Override
    public List<String> stream(Turn turn, ModelRequest request, Supplier<String> ids) {
        ObjectNode message = envelope(turn, request, ids);
        ObjectNode end = typed("message_delta");
        end.putObject("delta").put("stop_reason", stopReason(turn)).putNull("stop_sequence");
        if (message.get("usage") instanceof ObjectNode usage) {
            end.putObject("usage").set("output_tokens", usage.get("output_tokens"));
            usage.put("output_tokens", 1);
        }
        var events = new ArrayList<JsonNode>(List.of(typed("message_start").set("message", message), typed("ping")));
        for (int i = 0; i < turn.parts().size(); i++) {
            events.addAll(blockEvents(turn, i, block(turn, i, ids)));
        }
        if (turn.mishap() == Turn.Mishap.NONE) {
            events.add(end);
            events.add(typed("message_stop"));
        }
        return events.stream().map(ScriptedMessages::event).toList();
    }

    private static List<JsonNode> blockEvents(Turn turn, int index, ObjectNode block) {
        ObjectNode start = block.deepCopy();
        String type = block.path("type").asText();
        switch (type) {
            case "text" -> start.put("text", "");
            case "thinking" -> start.put("thinking", "").put("signature", "");
            case "tool_use" -> start.putObject("input");
            default -> {}
        }
        var events = new ArrayList<JsonNode>();
        events.add(typed("content_block_start").put("index", index).set("content_block", start));
        for (String piece : turn.piecesOf(index)) {
            events.add(
                    type.equals("tool_use")
                            ? delta(index, "input_json_delta", "partial_json", piece)
                            : delta(index, type + "_delta", type, piece));
        }
        if (!turn.breaksIn(index)) {
            if (block.has("signature")) {
                events.add(delta(
                        index,
                        "signature_delta",
                        "signature",
                        block.path("signature").asText()));
            }
            events.add(typed("content_block_stop").put("index", index));
        }
        return events;
    }

    private static JsonNode delta(int index, String type, String field, String piece) {
        return typed("content_block_delta")
                .put("index", index)
                .set("delta", typed(type).put(field, piece));
    }

    private static ObjectNode block(Turn turn, int index, Supplier<String> ids) {
        Turn.Part part = turn.parts().get(index);
        String content = Turn.contentOf(part);
        if (part instanceof Turn.Text) {
            return typed("text").put("text", content);
        }
        if (part instanceof Turn.Call call) {
            return typed("tool_use")
                    .put("id", requireNonNullElseGet(call.id(), () -> "toolu_" + ids.get()))
                    .put("name", call.tool())
                    .set("input", Json.valueOrText(content));
        }
        long thoughts = turn.parts().stream()
                .filter(other -> other instanceof Turn.Thinking || other instanceof Turn.RedactedThinking)
                .count();
        String signature = signature(content, index, thoughts);
        return part instanceof Turn.Thinking
                ? typed("thinking").put("thinking", content).put("signature", signature)
                : typed("redacted_thinking").put("data", signature);
    }

    /** Covers a thought's text and place, so that any scripted model can check it, also one that did not sign it. */
    static String signature(String text, int index, long thoughts) {
        return UUID.nameUUIDFromBytes((index + "/" + thoughts + "/" + text).getBytes(UTF_8))
                .toString();
    }

    private static ObjectNode envelope(Turn turn, ModelRequest request, Supplier<String> ids) {
        ObjectNode message = typed("message")
                .put("id", "msg_" + ids.get())
                .put("role", "assistant")
                .put("model", request.model())
                .putNull("stop_reason")
                .putNull("stop_sequence");
        message.putArray("content");
        Turn.Tokens tokens = turn.usageFor(request);
        if (tokens != null) {
            message.putObject("usage")
                    .put("input_tokens", tokens.prompt() - tokens.cached())
                    .put("cache_creation_input_tokens", 0)
                    .put("cache_read_input_tokens", tokens.cached())
                    .put("output_tokens", tokens.completion());
        }
        return message;
    }

    private static String stopReason(Turn turn) {
        return switch (turn.ending()) {
            case FINISHED -> turn.hasCalls() ? "tool_use" : "end_turn";
            case CUT_OFF -> "max_tokens";
            case REFUSED -> "refusal";
        };
    }

    private static ModelRequest.Message message(JsonNode message) {
        JsonNode content = message.path("content");
        List<JsonNode> results = ofType(content, "tool_result");
        return new ModelRequest.Message(
                message.path("role").asText(),
                textOf(content),
                ofType(content, "thinking").stream()
                        .map(block -> block.path("thinking").asText())
                        .toList(),
                ofType(content, "tool_use").stream()
                        .map(block -> new ModelRequest.Call(
                                block.path("id").asText(),
                                block.path("name").asText(),
                                Json.write(block.path("input"))))
                        .toList(),
                results.stream()
                        .map(block -> new ModelRequest.Result(
                                block.path("tool_use_id").asText(),
                                textOf(block.path("content")),
                                block.path("is_error").asBoolean()))
                        .toList(),
                ofType(content, "image").size()
                        + results.stream()
                                .mapToInt(block ->
                                        ofType(block.path("content"), "image").size())
                                .sum());
    }

    private static String event(JsonNode data) {
        return "event: " + data.path("type").asText() + "\ndata: " + Json.write(data) + "\n\n";
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }
}
