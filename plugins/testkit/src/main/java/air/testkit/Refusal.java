package air.testkit;

import org.jspecify.annotations.Nullable;

/** An HTTP error of the scripted model. */
final class Refusal extends RuntimeException {
    private final int status;
    private final @Nullable String code;

    Refusal(int status, @Nullable String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    /** Refuses a request as invalid unless it keeps a rule. */
    static void unless(boolean kept, String message) {
        if (!kept) {
            throw new Refusal(400, null, message);
        }
    }

    int status() {
        return status;
    }

    @Nullable
    String code() {
        return code;
    }
}
