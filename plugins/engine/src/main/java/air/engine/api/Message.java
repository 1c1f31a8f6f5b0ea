package air.engine.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * One turn of a conversation.
 *
 * @param speaker whose it is
 * @param blocks Anthropic content blocks, which are shared and must not be changed: {@code text}, {@code image}, {@code
 *     thinking}, {@code redacted_thinking}, {@code tool_use} and {@code tool_result}
 */
public record Message(Speaker speaker, List<JsonNode> blocks) {

    /** Copies the list. */
    public Message {
        blocks = List.copyOf(blocks);
    }

    /** The two sides. Results of tools are the user's. */
    public enum Speaker {
        /** The user, or Air in the user's place. */
        USER,
        /** The model. */
        ASSISTANT
    }
}
