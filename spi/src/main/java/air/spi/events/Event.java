package air.spi.events;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened, in its envelope.
 *
 * @param seq the position in the session's log, from 1; 0 for an event that is not stored
 * @param id unique within the session
 * @param type the registered name, whose first word is its namespace
 * @param version the version of the type's schema
 * @param timestamp when it happened
 * @param sessionId the session that it belongs to
 * @param projectId the project that it belongs to
 * @param source who produced it
 * @param route who passed it on, the outermost first
 * @param payload data that satisfies the type's schema; shared between readers, so never change it
 * @param origin how it entered the log
 */
public record Event(
        long seq,
        String id,
        String type,
        int version,
        Instant timestamp,
        String sessionId,
        @Nullable String projectId,
        EventSource source,
        List<String> route,
        JsonNode payload,
        Origin origin) {

    /** Copies the route. */
    public Event {
        route = List.copyOf(route);
    }

    /** How an event entered the log. */
    public enum Origin {
        /** The host stamped its source and route. */
        HOST,
        /** It came through {@code air events ingest} or {@code emit}. It may claim anything, so never act on it. */
        IMPORT
    }
}
