package air.spi.events;

/** A listener's registration. */
public interface Subscription extends AutoCloseable {

    /** Ends the subscription, after the listener has been given what was published so far. */
    @Override
    void close();
}
