package air.cli.commands;

import java.time.Duration;
import java.util.Optional;

/** A length of time on the command line: a whole number of seconds, minutes, hours or days, such as {@code 12h}. */
final class TimeSpan {
    private TimeSpan() {}

    static Optional<Duration> parse(String typed) {
        return typed.matches("\\d{1,6}[smhd]")
                ? Optional.of(Duration.parse((typed.endsWith("d") ? "P" : "PT") + typed))
                : Optional.empty();
    }
}
