package air.host.sessions;

import air.host.events.EventRows;
import air.host.json.Json;
import air.host.store.Database;
import air.spi.events.Event;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A session at a glance.
 *
 * @param statusImported whether an imported event gave it its status
 * @param events how many its log holds
 * @param foreign whether another user's Air made it
 */
public record SessionSummary(
        String id,
        Status status,
        boolean statusImported,
        @Nullable String title,
        Instant createdAt,
        Instant lastEventAt,
        long events,
        boolean foreign) {

    public enum Status {
        ACTIVE,
        ARCHIVED,
        DELETED
    }

    /** From the log, so that it holds even when the tables are damaged. */
    static SessionSummary of(Session session) {
        boolean foreign = session.isForeign();
        return session.log().inspect(database -> {
            Event first = event(database, "ORDER BY seq");
            Event last = event(database, "ORDER BY seq DESC");
            Event change = event(
                    database,
                    "WHERE type IN ('session.created', 'session.archived', 'session.deleted') ORDER BY +seq DESC");
            Status status = switch (change.type()) {
                case "session.archived" -> Status.ARCHIVED;
                case "session.deleted" -> Status.DELETED;
                default -> Status.ACTIVE;
            };
            return new SessionSummary(
                    session.id(),
                    status,
                    change.origin() == Event.Origin.IMPORT,
                    Json.text(first.payload(), "title"),
                    first.timestamp(),
                    last.timestamp(),
                    last.seq(),
                    foreign);
        });
    }

    private static Event event(Database database, String which) {
        return database.first(EventRows::read, "SELECT " + EventRows.COLUMNS + " FROM events " + which + " LIMIT 1")
                .orElseThrow(() -> database.damaged("its log has lost session.created", null));
    }
}
