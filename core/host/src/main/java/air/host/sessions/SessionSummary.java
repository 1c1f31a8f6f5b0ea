package air.host.sessions;

import air.host.events.EventRows;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.store.Database;
import air.spi.events.Event;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A session at a glance.
 *
 * @param statusImported whether an imported event gave it its status
 * @param lastEventAt the time that its last event bears, which for an imported one is only a claim
 * @param lastWrittenAt when it was last written here, whatever its events claim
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
        Instant lastWrittenAt,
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
                    last.origin() == Event.Origin.HOST && !foreign ? last.timestamp() : modified(database.file()),
                    last.seq(),
                    foreign);
        });
    }

    /** The latest commits may be in the write-ahead log alone. An empty one only shows that somebody reads. */
    private static Instant modified(Path database) {
        File log = new File(database + "-wal");
        // The log comes first, because a checkpoint moves its content into the database.
        long logged = log.length() > 0 ? log.lastModified() : 0;
        try {
            return Instant.ofEpochMilli(
                    Math.max(logged, Files.getLastModifiedTime(database).toMillis()));
        } catch (IOException e) {
            throw Disk.failure("read " + database, e);
        }
    }

    private static Event event(Database database, String which) {
        return database.first(EventRows::read, "SELECT " + EventRows.COLUMNS + " FROM events " + which + " LIMIT 1")
                .orElseThrow(() -> database.damaged("its log has lost session.created", null));
    }
}
