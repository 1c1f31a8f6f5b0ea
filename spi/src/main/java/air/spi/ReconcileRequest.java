package air.spi;

import air.spi.events.Event;

/**
 * An intent without an outcome.
 *
 * @param <P> the intent's payload
 */
public interface ReconcileRequest<P> extends Request {

    /** The intent event. */
    Event intent();

    /** The intent's payload. */
    P payload();
}
