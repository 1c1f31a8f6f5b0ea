package air.host.events;

import air.host.store.ProjectedTables;
import air.host.store.Rejection;
import air.spi.events.Event;

/** What one event does to the tables, as far as that can be worked out before the write lock is taken. */
public interface Update {
    Update NONE = (stored, tables) -> {};

    /** Does it for the event, which now has its position, or throws a rejection. A rollback may lead to a second call. */
    void apply(Event stored, ProjectedTables tables);

    /** This update, whose rejections name the JSON path of the key that a table refused. */
    default Update namingPaths() {
        return (stored, tables) -> {
            try {
                apply(stored, tables);
            } catch (Rejection rejection) {
                throw rejection.locatedIn(stored.payload());
            }
        };
    }

    default Update then(Update next) {
        return (stored, tables) -> {
            apply(stored, tables);
            next.apply(stored, tables);
        };
    }
}
