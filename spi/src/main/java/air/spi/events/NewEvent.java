package air.spi.events;

import org.jspecify.annotations.Nullable;

/**
 * An event before the host has given it an envelope.
 *
 * @param type a registered type
 * @param version the version of its schema, or null for the highest; of core's types, the highest that the SPI version in
 *     the plugin's manifest had
 * @param payload a record or a {@code JsonNode}
 */
public record NewEvent(String type, @Nullable Integer version, Object payload) {

    /** An event that names no version. */
    public static NewEvent of(String type, Object payload) {
        return new NewEvent(type, null, payload);
    }
}
