package air.spi;

import org.pf4j.ExtensionPoint;

/**
 * Updates a plugin's tables for one event, inside the transaction that stores the event.
 *
 * <p>A projection must be a pure function of the event and the tables, because replaying the log has to give the same
 * rows: no clock, no files, no other events.
 *
 * @param <P> the payload
 */
@FunctionalInterface
public interface Projection<P> extends ExtensionPoint {

    /** Applies the event. If this throws, the event is rejected and nothing of it is stored. */
    void apply(ProjectionRequest<P> request);
}
