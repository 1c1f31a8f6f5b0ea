package air.engine.api;

import air.spi.errors.AirError;
import air.spi.errors.AirException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request to a model that gave no whole reply. Its message is shown and stored, so it must hold no key. */
public final class ModelFailure extends AirException {

    /** The kind of its error. */
    public static final String KIND = "provider_error";

    private final boolean overflow;
    private final @Nullable Duration retryAfter;

    private ModelFailure(String message, boolean retryable, boolean overflow, @Nullable Duration retryAfter) {
        super(new AirError(KIND, message, retryable, null, null), null);
        this.overflow = overflow;
        this.retryAfter = retryAfter;
    }

    /** One that the same request would meet again. */
    public static ModelFailure lasting(String message) {
        return new ModelFailure(message, false, false, null);
    }

    /** One that may pass, with the time that the server asked to be left alone, if it did. */
    public static ModelFailure passing(String message, @Nullable Duration retryAfter) {
        return new ModelFailure(message, true, false, retryAfter);
    }

    /** The request was too long for the model. */
    public static ModelFailure overflow(String message) {
        return new ModelFailure(message, false, true, null);
    }

    /** Whether the request was too long. */
    public boolean isOverflow() {
        return overflow;
    }

    /** How long the server asked to be left alone. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
