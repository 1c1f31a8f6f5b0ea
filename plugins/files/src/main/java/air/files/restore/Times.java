package air.files.restore;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the times that people type. */
final class Times {
    private static final Pattern AGO = Pattern.compile("([0-9]{1,6})([smhd])");
    private static final Pattern OFFSET = Pattern.compile("T.*[Z+-]");

    private Times() {}

    /** A time as {@link #parse} takes it, or a span before now, such as {@code 15m}. */
    static Instant resolve(String typed, Instant now) {
        Matcher ago = AGO.matcher(typed);
        return ago.matches()
                ? now.minus(Duration.parse((ago.group(2).equals("d") ? "P" : "PT") + typed))
                : parse(typed);
    }

    /** RFC 3339; without an offset, local time; without a time, the start of that day. */
    static Instant parse(String typed) {
        String text = typed.strip().replace(' ', 'T').toUpperCase(Locale.ROOT);
        try {
            if (OFFSET.matcher(text).find()) {
                return OffsetDateTime.parse(text).toInstant();
            }
            LocalDateTime local = text.contains("T")
                    ? LocalDateTime.parse(text)
                    : LocalDate.parse(text).atStartOfDay();
            return local.atZone(ZoneId.systemDefault()).toInstant();
        } catch (DateTimeParseException e) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    typed
                            + " is not a time; write it like 2026-03-01T14:30:00Z,"
                            + " or \"2026-03-01 14:30\" for local time",
                    e);
        }
    }
}
