package air.host.json;

import com.ethlo.time.ITU;
import com.ethlo.time.LeapSecondException;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * Times as text: RFC 3339 coming in, and UTC going out. Each column has one width, so that SQL can compare its values.
 * The JDK's formatter took a fifth of the time that validating an event takes.
 */
public final class Timestamps {
    public static final String EXPECTED = "an RFC 3339 time, such as 2026-05-27T10:00:00Z, with at most 9 fraction"
            + " digits, an offset of up to 18 hours, and a UTC year from 0000 to 9999";

    private static final long FIRST_SECOND = -62_167_219_200L; // of the year 0000
    private static final long LAST_SECOND = 253_402_300_799L; // of the year 9999

    private Timestamps() {}

    public static Optional<Instant> parse(String text) {
        return read(text)
                .map(OffsetDateTime::toInstant)
                .filter(time -> time.getEpochSecond() >= FIRST_SECOND && time.getEpochSecond() <= LAST_SECOND);
    }

    public static Instant now(Clock clock) {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** To the millisecond, as in projected tables. */
    public static String toMillis(Instant time) {
        return ITU.formatUtcMilli(time.atOffset(ZoneOffset.UTC));
    }

    /** To the nanosecond, as in the log. */
    public static String toNanos(Instant time) {
        return ITU.formatUtcNano(time.atOffset(ZoneOffset.UTC));
    }

    /** As {@link #toMillis}, with more digits only if the time has them, as in an envelope. */
    public static String toExact(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).equals(time) ? toMillis(time) : time.toString();
    }

    private static Optional<OffsetDateTime> read(String text) {
        try {
            // ITU refuses the offset that means UTC at an unknown place.
            return Optional.of(ITU.parseDateTime(text.endsWith("-00:00") ? text.replace("-00:00", "Z") : text));
        } catch (LeapSecondException e) {
            return Optional.of(e.getNearestDateTime());
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
