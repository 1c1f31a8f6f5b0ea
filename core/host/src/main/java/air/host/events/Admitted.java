package air.host.events;

import air.spi.events.Event;
import org.jspecify.annotations.Nullable;

/**
 * An event that has passed every check that needs no database. Only {@link EventIngestor} can make one, and the store
 * takes nothing else.
 */
public final class Admitted {

    private final Event event;
    private final @Nullable Storage storage;

    /**
     * What storing a durable event takes, prepared before the write lock is.
     *
     * @param columns the values for {@link EventRows#INSERT}
     */
    @SuppressWarnings("ArrayRecordComponent") // Handed to JDBC as it is, and never compared.
    record Storage(
            RegisteredType type,
            @Nullable Projector projector,
            Update update,
            Provenance provenance,
            @Nullable Object[] columns) {}

    Admitted(Event event, @Nullable Storage storage) {
        this.event = event;
        this.storage = storage;
    }

    public Event event() {
        return event;
    }

    public boolean durable() {
        return storage != null;
    }

    @Nullable
    Storage storage() {
        return storage;
    }
}
