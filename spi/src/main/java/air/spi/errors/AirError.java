package air.spi.errors;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * A failure, as events and results carry it.
 *
 * @param kind one of {@link ErrorKinds}, or a plugin's own word
 * @param message what happened, where, and what to do next
 * @param retryable whether the same call might succeed later, if known
 * @param semanticSignature equal for failures with the same cause
 * @param detail further data for programs
 */
public record AirError(
        String kind,
        String message,
        @Nullable Boolean retryable,
        @Nullable String semanticSignature,
        @Nullable JsonNode detail) {

    /** A failure with only a kind and a message. */
    public static AirError of(String kind, String message) {
        return new AirError(kind, message, null, null, null);
    }

    /** This failure with further data for programs. */
    public AirError withDetail(@Nullable JsonNode data) {
        return new AirError(kind, message, retryable, semanticSignature, data);
    }
}
