package air.host.events;

import air.host.store.ProjectedTables;
import air.host.store.TableDefinition;
import air.spi.events.Event;
import java.util.List;

/** Keeps the tables of one owner: core, or a plugin. */
public interface Projector {

    String owner();

    List<TableDefinition> tables();

    boolean projects(String eventType);

    /** Loads whatever code {@link #apply} needs, so that this does not happen while the write lock is held. */
    void start();

    /** Applies an event of a type that it projects, or throws a rejection. */
    void apply(Event event, ProjectedTables tables);
}
