package air.spi.events;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * The producer of an event.
 *
 * @param kind the sort of producer
 * @param id which one: an agent's id, a tool's name
 * @param agentType the role, if it is an agent
 * @param metadata an object with further facts
 */
public record EventSource(
        Kind kind,
        @Nullable String id,
        @Nullable String agentType,
        @Nullable JsonNode metadata) {

    /** A source with only a kind and perhaps an id. */
    public static EventSource of(Kind kind, @Nullable String id) {
        return new EventSource(kind, id, null, null);
    }

    /** A worker in a role. */
    public static EventSource agent(String id, String agentType) {
        return new EventSource(Kind.AGENT, id, agentType, null);
    }

    /** The sorts of producer. */
    public enum Kind {
        /** The user, or the agent that talks to the user. */
        MAIN,
        /** The role that plans the architecture. */
        ARCHITECTURE_DESIGNER,
        /** The task scheduler. */
        SCHEDULER,
        /** A worker. */
        AGENT,
        /** A running tool. */
        TOOL,
        /** The host itself. */
        SYSTEM
    }
}
