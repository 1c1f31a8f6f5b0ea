package air.cli.context;

import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;

/** How a command ends. */
public enum Exit {
    DONE(0),
    FAILED(1),
    USAGE(2),
    SUSPENDED(3),
    NOT_PERMITTED(4),
    INTERRUPTED(130),
    /** The reader of the result has gone, as {@code head} does. */
    BROKEN_PIPE(141);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    public static Exit of(AirError error) {
        return switch (error.kind()) {
            case ErrorKinds.USAGE, ErrorKinds.CONFIGURATION -> USAGE;
            case ErrorKinds.SUSPENDED -> SUSPENDED;
            case ErrorKinds.PERMISSION -> NOT_PERMITTED;
            case ErrorKinds.CANCELLED -> INTERRUPTED;
            default -> FAILED;
        };
    }

    public static Exit of(boolean succeeded) {
        return succeeded ? DONE : FAILED;
    }

    public int code() {
        return code;
    }
}
