package air.testkit;

import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A session's durable events, in log order. A failed assertion lists the types that were recorded. */
public final class RecordedEvents {
    private final List<Event> events;

    RecordedEvents(List<Event> events) {
        this.events = List.copyOf(events);
    }

    /** All of them. */
    public List<Event> all() {
        return events;
    }

    /** The type of each. */
    public List<String> types() {
        return events.stream().map(Event::type).toList();
    }

    /** Those of one type. */
    public List<Event> ofType(String type) {
        return events.stream().filter(event -> event.type().equals(type)).toList();
    }

    /** The payloads of those of one type. */
    public List<JsonNode> payloads(String type) {
        return ofType(type).stream().map(Event::payload).toList();
    }

    /** The event of a type, which must have happened exactly once. */
    public Event single(String type) {
        List<Event> found = ofType(type);
        require(found.size() == 1, "exactly one " + type);
        return found.get(0);
    }

    /** Fails unless these types were recorded in this order. Others may stand between them. */
    public RecordedEvents assertInOrder(String... expected) {
        List<String> rest = types();
        for (String type : expected) {
            int at = rest.indexOf(type);
            require(at >= 0, String.join(", then ", expected));
            rest = rest.subList(at + 1, rest.size());
        }
        return this;
    }

    /** Fails if this type was recorded. */
    public RecordedEvents assertNone(String type) {
        require(ofType(type).isEmpty(), "no " + type);
        return this;
    }

    private void require(boolean holds, String expected) {
        if (!holds) {
            throw new AssertionError("expected " + expected + ", but the session recorded " + types());
        }
    }
}
