package air.host.json;

import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Times as text: RFC 3339 with any offset coming in, and UTC of one width going out, so that SQL can compare them. */
public final class Timestamps {

    public static final String EXPECTED = "an RFC 3339 time, such as 2026-05-27T10:00:00Z";

    private static final DateTimeFormatter MILLIS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final long FIRST_SECOND = -62_167_219_200L; // of the year 0000
    private static final long LAST_SECOND = 253_402_300_799L; // of the year 9999

    private Timestamps() {}

    public static Optional<Instant> parse(String text) {
        try {
            return Optional.of(Instant.parse(text))
                    .filter(time -> time.getEpochSecond() >= FIRST_SECOND && time.getEpochSecond() <= LAST_SECOND);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    public static Instant now(Clock clock) {
        return Instant.ofEpochMilli(clock.millis());
    }

    /** To the millisecond, as in projected tables. */
    public static String toMillis(Instant time) {
        return MILLIS.format(time);
    }

    /** As {@link #toMillis}, with more digits only if the time has them. */
    public static String toExact(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).equals(time) ? toMillis(time) : time.toString();
    }
}
