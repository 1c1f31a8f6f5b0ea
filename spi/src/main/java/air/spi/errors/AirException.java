package air.spi.errors;

import org.jspecify.annotations.Nullable;

/** A failure whose message is meant for the user. Its cause goes to the log only. */
public class AirException extends RuntimeException {

    private final transient AirError error;

    /** Fails with one of {@link ErrorKinds} and a message that says what happened and what to do next. */
    public AirException(String kind, String message) {
        this(kind, message, null);
    }

    /** Fails with a kind and a message, keeping the cause for the log. */
    public AirException(String kind, String message, @Nullable Throwable cause) {
        this(AirError.of(kind, message), cause);
    }

    /** Fails with a complete error, such as that of a nested call. */
    public AirException(AirError error, @Nullable Throwable cause) {
        super(error.message(), cause);
        this.error = error;
    }

    /** The failure as data. */
    public final AirError error() {
        return error;
    }

    @Override
    public final String getMessage() {
        return error.message();
    }
}
