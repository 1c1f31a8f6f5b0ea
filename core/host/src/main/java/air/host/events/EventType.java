package air.host.events;

/**
 * One version of a registered event type.
 *
 * @param type the name
 * @param version the version of its schema, from 1
 * @param persistence whether its events are stored
 * @param owner {@code core}, or the id of the capability that declares it
 */
public record EventType(String type, int version, Persistence persistence, String owner) {

    /** Whether events are stored. The registry decides this, never the producer. */
    public enum Persistence {
        /** Committed to the log, then published. */
        DURABLE,
        /** Published only. */
        EPHEMERAL
    }
}
