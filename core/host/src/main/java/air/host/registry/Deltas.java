package air.host.registry;

import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;

/** Reads the pieces of a streamed reply. */
public final class Deltas {

    private Deltas() {}

    /** A delta's text: the delta itself or its {@code text}. Others, such as a part of a tool call, have none. */
    public static String textOf(Event delta) {
        JsonNode piece = delta.payload().path("delta");
        return piece.isTextual() ? piece.asText() : piece.path("text").asText("");
    }
}
