package air.host.events;

import air.host.store.TableDefinition;
import air.spi.events.Event;
import java.util.List;

/** Keeps the tables of one owner: core, or a plugin. */
public interface Projector {

    String owner();

    List<TableDefinition> tables();

    boolean projects(String eventType);

    /** Loads whatever code an update needs, so that this does not happen while the write lock is held. */
    void start();

    /** Plans the update for an event of a type that it projects. */
    Update plan(Event event);
}
