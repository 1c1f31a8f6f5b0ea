package air.doctor;

import air.spi.errors.AirError;
import org.jspecify.annotations.Nullable;

/**
 * An attempt at a fix.
 *
 * @param error why some finding that it was for is still there
 */
record Repair(String command, Status status, @Nullable AirError error) {

    enum Status {
        COMPLETED,
        FAILED
    }
}
