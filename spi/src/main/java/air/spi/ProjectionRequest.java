package air.spi;

import air.spi.events.Event;
import air.spi.tables.Table;

/**
 * An event that is being stored or replayed. It is valid until the projection returns.
 *
 * @param <P> the payload
 */
public interface ProjectionRequest<P> {

    /** The whole event. Take times from its timestamp. */
    Event event();

    /** The event's validated payload. */
    P payload();

    /** One of the plugin's declared tables, or one of core's, which can only be read. */
    Table table(String name);
}
