package air.host.project;

import java.security.SecureRandom;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Mints ids that sort by time, which keeps SQLite's indexes compact and fast. Each ends in the random token of the host
 * that minted it, so that recovery can tell whose file it has found.
 */
public final class Ids {

    private static final int RADIX = 32;
    private static final int TICKS_PER_MILLI = 1024;
    private static final int TICK_DIGITS = 11;
    private static final int TOKEN_DIGITS = 8;
    private static final String SHAPE =
            "[a-z][a-z0-9_-]*_[0-9a-v]{" + TICK_DIGITS + "}([0-9a-v]{" + TOKEN_DIGITS + "})";

    private final Clock clock;
    private final String token;
    private final AtomicLong lastTick = new AtomicLong();

    public Ids(Clock clock) {
        this.clock = clock;
        this.token = digits(new SecureRandom().nextLong() >>> (64 - 5 * TOKEN_DIGITS), TOKEN_DIGITS);
    }

    /** What tells this host from all others. It also names the host's lease. */
    public String token() {
        return token;
    }

    public String next(String prefix) {
        long now = clock.millis() * TICKS_PER_MILLI;
        return prefix + "_" + digits(lastTick.updateAndGet(last -> Math.max(last + 1, now)), TICK_DIGITS) + token;
    }

    /** The token of the host that minted an id, if a host did. */
    public static Optional<String> tokenOf(String id) {
        Matcher matcher = Pattern.compile(SHAPE).matcher(id);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    private static String digits(long value, int width) {
        String text = Long.toString(value, RADIX);
        return "0".repeat(Math.max(0, width - text.length())) + text;
    }
}
