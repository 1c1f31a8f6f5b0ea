package air.host.events;

/** Which event types a producer may emit. */
public record Rights(String producer, boolean unrestricted) {

    /** The host itself, and a user who imports events. */
    public static final Rights ALL = new Rights(RegisteredType.CORE, true);

    /** A plugin emits its own types and core's, but never the record of a permission. */
    public static Rights ofPlugin(String id) {
        return new Rights(id, false);
    }

    boolean allow(EventType type) {
        return unrestricted
                || type.owner().equals(producer)
                || (type.owner().equals(RegisteredType.CORE) && !type.type().startsWith("permission."));
    }
}
