package air.host.events;

import air.host.store.Database;
import air.host.store.Row;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one session's committed events and tables, from any thread, without holding up its writers. */
public final class EventLog implements AutoCloseable {

    private static final int PAGE_EVENTS = 512;
    private static final int PAGE_BYTES = 1 << 20;

    // The plus keeps SQLite from the index on type, with which it would sort all matches again for each page.
    private static final String PAGE = "SELECT " + EventRows.COLUMNS
            + ", octet_length(payload_json) FROM events WHERE seq > ? AND seq <= ? AND +type GLOB ? ORDER BY seq";

    private final Database database;

    public EventLog(Database database) {
        this.database = database;
        database.execute("PRAGMA query_only = ON");
    }

    public synchronized long lastSeq() {
        return database.number("SELECT max(seq) FROM events");
    }

    /** Reads a range of the log in pages, so that memory stays flat and a slow reader holds no lock. */
    public void read(String typePattern, long afterSeq, long untilSeq, Consumer<Event> reader) {
        List<Event> page = page(typePattern, afterSeq, untilSeq);
        while (!page.isEmpty()) {
            page.forEach(reader);
            page = page(typePattern, page.get(page.size() - 1).seq(), untilSeq);
        }
    }

    public synchronized List<ObjectNode> select(String sql, @Nullable Object... parameters) {
        return database.query(Row::read, sql, parameters);
    }

    public synchronized <T> T inspect(Function<Database, T> inspection) {
        return inspection.apply(database);
    }

    @Override
    public synchronized void close() {
        database.close();
    }

    private synchronized List<Event> page(String typePattern, long afterSeq, long untilSeq) {
        var page = new ArrayList<Event>();
        long[] bytes = {0};
        database.visit(
                row -> {
                    page.add(EventRows.read(row));
                    bytes[0] += row.getLong(12);
                    return page.size() < PAGE_EVENTS && bytes[0] < PAGE_BYTES;
                },
                PAGE,
                afterSeq,
                untilSeq,
                typePattern.replace("[", "[[]"));
        return page;
    }
}
