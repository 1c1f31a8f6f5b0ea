package air.spi;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Converts between a plugin's records and JSON, as the host does for inputs, outputs, payloads and rows.
 *
 * <p>Component names and enum constants become snake case. A null component is left out, an absent list reads as
 * empty, and keys that the record lacks are ignored. {@code Instant} and {@code Path} are strings.
 */
public interface JsonBinding {

    /** Reads JSON as the given class. */
    <T> T read(JsonNode json, Class<T> type);

    /** Writes a record, a list or a scalar as JSON. */
    JsonNode write(Object value);

    /** Writes the same as the text of one line of JSON. */
    String text(Object value);

    /**
     * Reads the text of one JSON value, in UTF-8.
     *
     * @throws air.spi.errors.AirException of kind {@code validation_error} if it is malformed
     */
    JsonNode parse(byte[] text);
}
