package air.cpp.cmake;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Set;

/** The values of {@code -fsanitize}. */
public enum Sanitizer {
    ADDRESS,
    LEAK,
    MEMORY,
    THREAD,
    UNDEFINED;

    /** Their names in a fixed order, so that one set has one spelling. */
    public static String join(Set<Sanitizer> sanitizers, String separator) {
        return sanitizers.stream()
                .sorted()
                .map(sanitizer -> sanitizer.name().toLowerCase(Locale.ROOT))
                .collect(joining(separator));
    }
}
