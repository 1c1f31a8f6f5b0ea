package air.host.registry;

import air.host.events.Update;
import air.host.json.Violation;
import air.host.store.Rejection;
import air.host.store.Row;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;

/** One event on its way into core's tables. */
record Change(Event event) {

    JsonNode payload() {
        return event.payload();
    }

    /** A text that the payload's schema requires. */
    String text(String key) {
        return payload().path(key).asText();
    }

    /** Columns copied from the payload. */
    Row row(String... columns) {
        return new Row().copy(payload(), columns);
    }

    /** A row of this session, which came into being at the event's time. */
    Row newRow(String timeColumn, String... columns) {
        return row(columns).set("session_id", event.sessionId()).set(timeColumn, event.timestamp());
    }

    /** Adds a row whose id stands in the payload under a key. */
    Update insert(String table, String key, Row row) {
        String id = text(key);
        return (stored, tables) -> tables.get(table).insert(id, row);
    }

    /** Ends a run or a worker, which happens once. */
    Update finish(String table, String key, Row outcome) {
        String id = text(key);
        outcome.set("completed_at", event.timestamp());
        return (stored, tables) -> {
            if (!tables.get(table).updateIf(id, "completed_at IS NULL", outcome)) {
                throw refusal(key, "has already finished");
            }
        };
    }

    Rejection refusal(String key, String state) {
        return new Rejection(
                Rejection.Code.INVALID_TRANSITION,
                "$.payload.%s: \"%s\" %s, so %s cannot apply"
                        .formatted(key, Violation.abbreviate(text(key)), state, event.type()));
    }
}
