package air.spi.events;

import org.jspecify.annotations.Nullable;

/**
 * An event before the host has given it an envelope.
 *
 * @param type a registered type
 * @param version the version of its schema, or null for the highest
 * @param payload a record or a {@code JsonNode}
 */
public record NewEvent(String type, @Nullable Integer version, Object payload) {

    /** An event of the type's highest version. */
    public static NewEvent of(String type, Object payload) {
        return new NewEvent(type, null, payload);
    }
}
