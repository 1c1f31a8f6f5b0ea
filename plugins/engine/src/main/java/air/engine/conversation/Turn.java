package air.engine.conversation;

import air.engine.api.Message;
import air.engine.api.ModelName;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One stored message.
 *
 * @param metadata for a reply, its {@code model}, and under {@code malformed} the text of each call that did not parse
 */
public record Turn(String id, Message.Speaker speaker, List<JsonNode> blocks, long tokens, JsonNode metadata) {

    static Turn of(String id, Message.Speaker speaker, List<JsonNode> blocks, JsonNode metadata) {
        return new Turn(
                id, speaker, blocks, blocks.stream().mapToLong(Blocks::tokensOf).sum(), metadata);
    }

    static Turn fromRow(JsonNode row) {
        return new Turn(
                row.path("id").asText(),
                row.path("role").asText().equals("user") ? Message.Speaker.USER : Message.Speaker.ASSISTANT,
                row.path("content_json").valueStream().toList(),
                row.path("token_estimate").asLong(),
                row.path("metadata_json"));
    }

    boolean isReply() {
        return speaker == Message.Speaker.ASSISTANT;
    }

    boolean isResult() {
        return blocks.stream().anyMatch(block -> Blocks.is(block, "tool_result"));
    }

    /** Providers refuse another model's thinking, and a reply of nothing but thinking. */
    List<JsonNode> blocksFor(ModelName model) {
        if (!isReply()) {
            return blocks;
        }
        List<JsonNode> said = blocks.stream()
                .filter(block -> !Blocks.is(block, "thinking") && !Blocks.is(block, "redacted_thinking"))
                .toList();
        return said.isEmpty() || !metadata.path("model").asText().equals(model.toString()) ? said : blocks;
    }
}
