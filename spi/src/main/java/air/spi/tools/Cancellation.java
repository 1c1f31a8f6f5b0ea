package air.spi.tools;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;

/** Says when the caller no longer wants a result. Programs and nested calls are stopped by the host. */
public interface Cancellation {

    /** Whether the work should stop. */
    boolean isCancelled();

    /** Throws an error of kind {@code cancelled} if the work should stop. */
    default void throwIfCancelled() {
        if (isCancelled()) {
            throw new AirException(ErrorKinds.CANCELLED, "cancelled");
        }
    }
}
