package air.host.events;

import air.host.events.Receipt.Fate;
import air.host.json.Violation;
import air.host.store.Database;
import air.host.store.Database.Durability;
import air.host.store.ProjectedTables;
import air.host.store.Rejection;
import air.host.store.Rejection.Code;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes one session: each event with its table updates in one transaction, and to the bus after the commit. */
public final class EventStore implements AutoCloseable {

    private final Database database;
    private final Projector core;
    private final EventBus bus;
    private final String lease;
    private final SchemaPins pins;
    private final Map<String, Projector> prepared = new HashMap<>();
    private ProjectedTables tables;
    private long schemaVersion = -1;
    private long lastSeq;

    public EventStore(Database database, Projector core, EventBus bus, String lease) {
        this.database = database;
        this.core = core;
        this.bus = bus;
        this.lease = lease;
        this.pins = new SchemaPins(database);
        this.tables = new ProjectedTables(database, List.of());
    }

    /** Stores all of the events, at least as durably as asked, or throws the first rejection and stores none. */
    public synchronized List<Receipt> appendAll(List<Admitted> events, Durability least) {
        boolean synced = events.stream()
                .map(Admitted::storage)
                .anyMatch(storage -> storage != null && storage.type().synced());
        return commit(events, synced ? Durability.SYNCED : least, all -> each(all, this::store));
    }

    /** Stores all of the events, synced, or none if the obstacle holds once this is the only writer. */
    public synchronized List<Receipt> appendUnless(Predicate<Database> obstacle, List<Admitted> events) {
        return commit(events, Durability.SYNCED, all -> obstacle.test(database) ? List.of() : each(all, this::store));
    }

    /** Stores each event that can be stored. All are on the disk when this returns. */
    public synchronized List<Receipt> appendEach(List<Admitted> events) {
        try {
            return commit(events, Durability.SYNCED, all -> each(all, this::store));
        } catch (Rejection someEvent) {
            // A savepoint costs as much as the event in it, so only a batch that needs them gets them.
            return commit(events, Durability.SYNCED, all -> each(all, this::storeAlone));
        }
    }

    /** Makes sure that an owner's tables exist as it now declares them, replaying the log if they do not. */
    public synchronized void prepareTables(Projector projector) {
        if (projector.equals(prepared.get(projector.owner()))) {
            return;
        }
        if (!TableCatalog.isCurrent(database, projector)) {
            projector.start();
            rebuild(projector.owner().equals(core.owner()) ? List.of(core) : List.of(core, projector));
        }
        prepared.put(projector.owner(), projector);
    }

    /** Replaces the tables of the given owners, core's first, with a replay of the log. */
    public synchronized void rebuild(List<Projector> projectors) {
        database.transaction(Durability.SYNCED, () -> {
            Replay replay = Replay.run(database, projectors);
            if (!replay.failures().isEmpty()) {
                throw new AirException(
                        ErrorKinds.STORAGE,
                        "the tables were left as they are, because "
                                + replay.failures().get(0));
            }
            replay.replaceTables();
            return replay;
        });
    }

    /** Writes what no event accounts for: live columns and settings. */
    public synchronized void writeUnlogged(Consumer<Database> work) {
        prepareTables(core);
        database.transaction(Durability.COMMITTED, () -> {
            work.accept(database);
            return database;
        });
    }

    @Override
    public synchronized void close() {
        database.close();
    }

    private List<Receipt> commit(
            List<Admitted> events, Durability durability, Function<List<Admitted>, List<Receipt>> storer) {
        prepareTables(core);
        for (Admitted event : events) {
            Admitted.Storage storage = event.storage();
            if (storage != null && storage.projector() != null) {
                prepareTables(storage.projector());
            }
        }
        List<Receipt> receipts;
        try {
            receipts = database.transaction(durability, () -> storeInTransaction(events, durability, storer));
        } catch (RuntimeException | Error e) {
            pins.forget();
            throw e;
        }
        bus.publish(receipts);
        return receipts;
    }

    private List<Receipt> storeInTransaction(
            List<Admitted> events, Durability durability, Function<List<Admitted>, List<Receipt>> storer) {
        refreshTables();
        long firstSeq = database.number("SELECT max(seq) FROM events");
        lastSeq = firstSeq;
        List<Receipt> receipts = storer.apply(events);
        if (durability == Durability.SYNCED && lastSeq == firstSeq) {
            // A transaction that writes nothing syncs nothing, but a duplicate's original may not be on the disk yet.
            database.update("UPDATE settings SET value = value + 1 WHERE name = 'syncs'");
        }
        return receipts;
    }

    /** Another process may have added a plugin's tables, whose references hold for this one too. */
    private void refreshTables() {
        long current = database.number("PRAGMA schema_version");
        if (current != schemaVersion) {
            tables = new ProjectedTables(
                    database,
                    TableCatalog.entries(database).stream()
                            .map(TableCatalog.Entry::table)
                            .toList());
            schemaVersion = current;
        }
        tables.forgetKeys();
    }

    private static List<Receipt> each(List<Admitted> events, Function<Admitted, Receipt> storer) {
        return events.stream().map(storer).toList();
    }

    private Receipt storeAlone(Admitted admitted) {
        try {
            return database.savepoint(() -> store(admitted));
        } catch (Rejection rejection) {
            pins.forget();
            tables.forgetKeys();
            return new Receipt(Fate.REJECTED, admitted.event(), rejection);
        }
    }

    private Receipt store(Admitted admitted) {
        Event event = admitted.event();
        Admitted.Storage storage = admitted.storage();
        if (storage == null) {
            return new Receipt(Fate.EPHEMERAL, event, null);
        }
        @Nullable Object[] columns = storage.columns();
        columns[EventRows.SEQ] = lastSeq + 1;
        columns[EventRows.LEASE] = lease;
        if (database.update(EventRows.INSERT, columns) == 0) {
            return duplicate(event);
        }
        Event stored = storage.provenance().place(event, lastSeq + 1);
        if (!tables.get("sessions").has(stored.sessionId()) && !stored.type().equals("session.created")) {
            throw unknownSession(event.sessionId());
        }
        pins.pin(storage.type());

        storage.update().apply(stored, tables);
        lastSeq++;
        return new Receipt(Fate.STORED, stored, null);
    }

    public static Rejection unknownSession(String id) {
        return new Rejection(
                Code.UNKNOWN_SESSION,
                "$.session_id: there is no session \"" + id + "\"; its first event must be session.created");
    }

    private Receipt duplicate(Event event) {
        Event original = database.first(
                        EventRows::read, "SELECT " + EventRows.COLUMNS + " FROM events WHERE id = ?", event.id())
                .orElseThrow();
        if (!Envelopes.content(original).equals(Envelopes.content(event))) {
            throw new Rejection(
                    Code.ID_CONFLICT,
                    "$.id: event %d already has the id \"%s\", with other content"
                            .formatted(original.seq(), Violation.abbreviate(event.id())));
        }
        return new Receipt(Fate.DUPLICATE, original, null);
    }
}
