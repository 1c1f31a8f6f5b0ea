package air.engine.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Optional;

/**
 * One event of a run.
 *
 * @param kind what happened
 * @param json the flat event, which is shared and must not be changed. It only ever gains fields.
 */
public record EngineEvent(Kind kind, JsonNode json) {

    /** The text of a field; empty if it is absent. */
    public String text(String field) {
        return json.path(field).asText("");
    }

    /** The handler of the step that it belongs to, if it belongs to one. */
    public Optional<Handler> handler() {
        return Handler.named(text("task_handler"));
    }

    /** The kinds. More may come, so pass over those that you do not know. */
    public enum Kind {
        /** A segment of a run begins. */
        CHAIN_STARTED,
        /** An attempt at a step begins. */
        STEP_STARTED,
        /** A piece of a model's text or thinking. It alone is not stored. */
        STEP_CHUNK,
        /** A model's reply is whole. */
        STEP_STREAM_END,
        /** An attempt succeeded. */
        STEP_COMPLETED,
        /** An attempt failed. */
        STEP_FAILED,
        /** The run succeeded. */
        CHAIN_COMPLETED,
        /** The segment ended in an error. */
        CHAIN_FAILED,
        /** The run is saved, and waits for an approval. */
        CHAIN_SUSPENDED,
        /** A call needs the user's verdict. */
        APPROVAL_REQUESTED,
        /** The verdict has come. */
        HITL_DECISION,
        /** A model's call is about to run. */
        TOOL_CALL_PENDING,
        /** A call has its result. */
        TOOL_CALL,
        /** A step's {@code print} template was filled. */
        PRINT,
        /** The size of the request that a model is about to get. */
        TOKEN_USAGE;

        /** As the field {@code kind} spells it. Its event type is this after {@code engine.}. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
