package air.evidence.time;

import java.time.Duration;

/** Times are given in seconds, as to every command, and may have a fraction. */
public final class Seconds {
    private Seconds() {}

    public static Duration toDuration(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
