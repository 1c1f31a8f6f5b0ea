package air.engine.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole reply of a model.
 *
 * @param blocks as in a {@link Message}. The engine replaces the id of each {@code tool_use}. One whose {@code input}
 *     did not parse has the text that came in its place, and is answered with an error.
 * @param finishReason the provider's own word; empty if the reply was not streamed
 * @param ending what that word means
 * @param usage null if the provider reported none
 */
public record Reply(
        List<JsonNode> blocks,
        String finishReason,
        Ending ending,
        @Nullable Usage usage) {

    /** Copies the list. */
    public Reply {
        blocks = List.copyOf(blocks);
    }

    /** Why a model stopped. */
    public enum Ending {
        /** It had said all, or waits for its tools. */
        FINISHED,
        /** It reached the limit on output. */
        CUT_OFF,
        /** It, or a filter, declined. */
        REFUSED
    }
}
