package air.testkit;

import static air.testkit.ScriptedApi.ofType;
import static air.testkit.ScriptedApi.textOf;
import static java.util.Objects.requireNonNullElseGet;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers as OpenAI's Chat Completions API does, with the {@code reasoning_content} of compatible servers. */
final class ScriptedChat implements ScriptedApi {

    @Override
    public String name() {
        return "openai";
    }

    @Override
    public String keyHeader() {
        return "authorization";
    }

    @Override
    public ModelRequest.Content read(JsonNode body) {
        var system = new StringJoiner("\n");
        var messages = new ArrayList<ModelRequest.Message>();
        var results = new ArrayList<ModelRequest.Result>();
        for (JsonNode message : body.path("messages")) {
            String role = message.path("role").asText();
            String text = textOf(message.path("content"));
            switch (role) {
                case "system", "developer" -> system.add(text);
                case "tool" ->
                    results.add(
                            new ModelRequest.Result(message.path("tool_call_id").asText(), text, false));
                case "user" ->
                    messages.add(userTurn(
                            text,
                            results,
                            ofType(message.path("content"), "image_url").size()));
                default -> {
                    if (!results.isEmpty()) {
                        messages.add(userTurn("", results, 0));
                    }
                    messages.add(modelTurn(role, text, message));
                }
            }
        }
        if (!results.isEmpty()) {
            messages.add(userTurn("", results, 0));
        }
        return new ModelRequest.Content(
                system.toString(),
                Json.list(body.path("tools"), tool -> tool.at("/function/name").asText()),
                List.copyOf(messages));
    }

    /** Takes the results that have gathered since the model's turn. */
    private static ModelRequest.Message userTurn(String text, List<ModelRequest.Result> results, int images) {
        var turn = new ModelRequest.Message("user", text, List.of(), List.of(), List.copyOf(results), images);
        results.clear();
        return turn;
    }

    private static ModelRequest.Message modelTurn(String role, String text, JsonNode message) {
        String thinking = Json.text(message, "reasoning_content");
        List<ModelRequest.Call> calls = Json.list(
                message.path("tool_calls"),
                call -> new ModelRequest.Call(
                        call.path("id").asText(),
                        call.at("/function/name").asText(),
                        call.at("/function/arguments").asText()));
        return new ModelRequest.Message(
                role, text, thinking == null ? List.of() : List.of(thinking), calls, List.of(), 0);
    }

    @Override
    public void check(ModelRequest request) {
        ChatRules.check(request);
    }

    @Override
    public Refusal overflow(long tokens, long window) {
        return new Refusal(
                400,
                "context_length_exceeded",
                "This model's maximum context length is " + window + " tokens; the messages have " + tokens + ".");
    }

    @Override
    public Refusal overload() {
        return new Refusal(503, null, "The server is overloaded.");
    }

    @Override
    public JsonNode error(Refusal refusal) {
        String code = switch (refusal.status()) {
            case 401 -> "invalid_api_key";
            case 404 -> "model_not_found";
            case 429 -> "rate_limit_exceeded";
            default -> refusal.code();
        };
        ObjectNode body = Json.object();
        body.putObject("error")
                .put("message", refusal.getMessage())
                .put("type", refusal.status() < 500 ? "invalid_request_error" : "server_error")
                .putNull("param")
                .put("code", code);
        return body;
    }

    @Override
    public String errorEvent(Refusal refusal) {
        return event(error(refusal));
    }

    @Override
    public JsonNode whole(Turn turn, ModelRequest request, Supplier<String> ids) {
        ObjectNode message = Json.object().put("role", "assistant").putNull("content");
        for (Turn.Part part : turn.parts()) {
            if (part instanceof Turn.Call call) {
                message.withArrayProperty("tool_calls").add(call(call, call.input(), ids));
            } else if (!(part instanceof Turn.RedactedThinking)) {
                message.put(fieldOf(part), message.path(fieldOf(part)).asText("") + Turn.contentOf(part));
            }
        }
        ObjectNode reply = choice(envelope("chat.completion", request, ids), "message", message, finishReason(turn));
        Turn.Tokens tokens = turn.usageFor(request);
        return tokens == null ? reply : reply.set("usage", usage(tokens));
    }

    @Override
    public List<String> stream(Turn turn, ModelRequest request, Supplier<String> ids) {
        ObjectNode envelope = envelope("chat.completion.chunk", request, ids);
        var events = new ArrayList<String>();
        deltas(turn, ids).forEach(delta -> events.add(event(choice(envelope, "delta", delta, null))));
        if (turn.mishap() == Turn.Mishap.NONE) {
            events.add(event(choice(envelope, "delta", Json.object(), finishReason(turn))));
            Turn.Tokens tokens = turn.usageFor(request);
            if (tokens != null
                    && request.body().at("/stream_options/include_usage").asBoolean()) {
                envelope.putArray("choices");
                events.add(event(envelope.set("usage", usage(tokens))));
            }
            events.add("data: [DONE]\n\n");
        }
        return events;
    }

    private static List<JsonNode> deltas(Turn turn, Supplier<String> ids) {
        var deltas = new ArrayList<JsonNode>();
        deltas.add(Json.object().put("role", "assistant").put("content", ""));
        int calls = 0;
        for (int i = 0; i < turn.parts().size(); i++) {
            Turn.Part part = turn.parts().get(i);
            if (part instanceof Turn.Call call) {
                deltas.add(callDelta(calls, call(call, "", ids)));
                for (String piece : turn.piecesOf(i)) {
                    deltas.add(callDelta(
                            calls, Json.object().set("function", Json.object().put("arguments", piece))));
                }
                calls++;
            } else {
                turn.piecesOf(i).forEach(piece -> deltas.add(Json.object().put(fieldOf(part), piece)));
            }
        }
        return deltas;
    }

    private static JsonNode callDelta(int index, ObjectNode call) {
        return Json.object().set("tool_calls", Json.array().add(call.put("index", index)));
    }

    private static ObjectNode call(Turn.Call call, String arguments, Supplier<String> ids) {
        return Json.object()
                .put("id", requireNonNullElseGet(call.id(), () -> "call_" + ids.get()))
                .put("type", "function")
                .set("function", Json.object().put("name", call.tool()).put("arguments", arguments));
    }

    private static String fieldOf(Turn.Part part) {
        return part instanceof Turn.Text ? "content" : "reasoning_content";
    }

    private static ObjectNode envelope(String object, ModelRequest request, Supplier<String> ids) {
        return Json.object()
                .put("id", "chatcmpl-" + ids.get())
                .put("object", object)
                .put("created", 0)
                .put("model", request.model());
    }

    private static ObjectNode choice(ObjectNode envelope, String field, JsonNode content, @Nullable String finish) {
        ObjectNode reply = envelope.deepCopy();
        reply.putArray("choices")
                .addObject()
                .put("index", 0)
                .put("finish_reason", finish)
                .set(field, content);
        return reply;
    }

    private static JsonNode usage(Turn.Tokens tokens) {
        return Json.object()
                .put("prompt_tokens", tokens.prompt())
                .put("completion_tokens", tokens.completion())
                .put("total_tokens", tokens.prompt() + tokens.completion())
                .set("prompt_tokens_details", Json.object().put("cached_tokens", tokens.cached()));
    }

    private static String finishReason(Turn turn) {
        return switch (turn.ending()) {
            case FINISHED -> turn.hasCalls() ? "tool_calls" : "stop";
            case CUT_OFF -> "length";
            case REFUSED -> "content_filter";
        };
    }

    private static String event(JsonNode data) {
        return "data: " + Json.write(data) + "\n\n";
    }
}
