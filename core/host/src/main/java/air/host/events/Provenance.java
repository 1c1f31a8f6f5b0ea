package air.host.events;

import air.host.json.Json;
import air.spi.events.Event;
import air.spi.events.EventSource;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where an event comes from, with that as the log's columns have it. Most events share it with the one before. Sharing
 * the object too saves writing the same JSON again, and keeps these values in the writing thread's cache.
 */
record Provenance(
        String sessionId,
        @Nullable String projectId,
        EventSource source,
        List<String> route,
        String sourceJson,
        String routeJson,
        String routeText) {

    static Provenance of(Event event) {
        return new Provenance(
                event.sessionId(),
                event.projectId(),
                event.source(),
                event.route(),
                Json.write(Envelopes.writeSource(event.source())),
                Json.write(Json.array(event.route())),
                String.join("/", event.route()));
    }

    boolean fits(Event event) {
        // Equal metadata may still differ in the order of its keys, which the log keeps.
        return source.metadata() == null
                && source.equals(event.source())
                && route.equals(event.route())
                && sessionId.equals(event.sessionId())
                && Objects.equals(projectId, event.projectId());
    }

    /** The same event at a position in the log. */
    Event place(Event event, long seq) {
        return new Event(
                seq,
                event.id(),
                event.type(),
                event.version(),
                event.timestamp(),
                sessionId,
                projectId,
                source,
                route,
                event.payload(),
                event.origin());
    }
}
