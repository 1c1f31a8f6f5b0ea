package air.providers;

import air.engine.api.Reply;
import air.engine.api.Usage;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a reply of the Anthropic Messages API. Events and blocks of unknown types are skipped. */
final class MessagesDraft implements Api.Draft {
    private final Consumer<String> onText;
    private final Consumer<String> onThinking;
    private final NavigableMap<Integer, Block> blocks = new TreeMap<>();
    private final ObjectNode counts = Json.object();
    private String stopReason = "";

    /** A block as it began, and what deltas have added since. */
    private record Block(JsonNode start, StringBuilder content, StringBuilder signature) {}

    MessagesDraft(Consumer<String> onText, Consumer<String> onThinking) {
        this.onText = onText;
        this.onThinking = onThinking;
    }

    @Override
    public boolean take(JsonNode event) {
        int index = event.path("index").asInt();
        switch (Blocks.type(event)) {
            case "message_start" -> count(event.path("message"));
            case "content_block_start" -> begin(index, event.path("content_block"));
            case "content_block_delta" -> extend(index, event.path("delta"));
            case "message_delta" -> {
                stopReason = event.path("delta").path("stop_reason").asText(stopReason);
                count(event);
            }
            default -> {}
        }
        return Blocks.type(event).equals("message_stop");
    }

    @Override
    public Optional<Reply> finish(boolean marked) {
        return stopReason.isEmpty() ? Optional.empty() : Optional.of(reply(stopReason));
    }

    @Override
    public Optional<Reply> whole(JsonNode message) {
        if (!message.path("content").isArray()) {
            return Optional.empty();
        }
        message.path("content").forEach(block -> begin(blocks.size(), block));
        stopReason = Json.text(message, "stop_reason");
        count(message);
        return Optional.of(reply(""));
    }

    private void begin(int index, JsonNode start) {
        blocks.put(index, new Block(start, new StringBuilder(), new StringBuilder()));
        extend(index, start);
    }

    private void extend(int index, JsonNode delta) {
        Block block = blocks.get(index);
        if (block == null) {
            return;
        }
        String text = Json.text(delta, "text");
        String thinking = Json.text(delta, "thinking");
        block.content().append(text).append(thinking).append(Json.text(delta, "partial_json"));
        block.signature().append(Json.text(delta, "signature"));
        if (!text.isEmpty()) {
            onText.accept(text);
        }
        if (!thinking.isEmpty()) {
            onThinking.accept(thinking);
        }
    }

    /** Counts are totals so far, and a later event may leave some out. */
    private void count(JsonNode holder) {
        holder.path("usage").forEachEntry((name, value) -> {
            if (value.asLong() > 0) {
                counts.set(name, value);
            }
        });
    }

    private Reply reply(String finishReason) {
        Reply.Ending ending = switch (stopReason) {
            case "max_tokens", "model_context_window_exceeded" -> Reply.Ending.CUT_OFF;
            case "refusal" -> Reply.Ending.REFUSED;
            default -> Reply.Ending.FINISHED;
        };
        List<JsonNode> content = new ArrayList<>();
        blocks.forEach((index, block) -> {
            String text = block.content().toString();
            switch (Blocks.type(block.start())) {
                case "text" -> {
                    if (!text.isEmpty()) {
                        content.add(Blocks.text(text));
                    }
                }
                case "thinking" ->
                    content.add(Json.typed("thinking")
                            .put("thinking", text)
                            .put("signature", block.signature().toString()));
                case "redacted_thinking" -> content.add(block.start());
                case "tool_use" ->
                    content.add(toolUse(block, ending == Reply.Ending.FINISHED || index < blocks.lastKey()));
                default -> {}
            }
        });
        return new Reply(content, finishReason, ending, usage());
    }

    private static JsonNode toolUse(Block block, boolean finished) {
        String id = Json.text(block.start(), "id");
        String name = Json.text(block.start(), "name");
        if (!block.content().isEmpty()) {
            return Blocks.toolUse(id, name, block.content().toString(), finished);
        }
        // Input that came in one piece is well-formed even when it was cut short, so the ending must decide.
        JsonNode input = block.start().path("input");
        String text = input.isContainerNode() ? Json.write(input) : input.asText("");
        ObjectNode toolUse = Blocks.toolUse(id, name, text, finished);
        return finished ? toolUse : toolUse.put("input", text);
    }

    private @Nullable Usage usage() {
        long cached = counts.path("cache_read_input_tokens").asLong();
        long prompt = counts.path("input_tokens").asLong()
                + counts.path("cache_creation_input_tokens").asLong()
                + cached;
        return prompt == 0
                ? null
                : new Usage(prompt, counts.path("output_tokens").asLong(), cached);
    }
}
