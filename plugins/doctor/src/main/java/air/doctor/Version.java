package air.doctor;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pf4j.DefaultVersionManager;

/** A program's version: numbers with dots between them. */
record Version(String text) {

    private static final Pattern DOTTED = Pattern.compile("\\d+(\\.\\d+)+");
    private static final Pattern LONE_NUMBER = Pattern.compile("(?<=^|[\\s\"v])\\d+\\b");

    private static final BigInteger LARGEST_PART = BigInteger.valueOf(Integer.MAX_VALUE);

    /** Where a program names its packager, with the packager's version. */
    private static final Pattern PARENTHESES = Pattern.compile("\\([^)]*\\)");

    /** Finds it in what {@code --version} printed. */
    static Optional<Version> in(String output) {
        return first(DOTTED, PARENTHESES.matcher(output).replaceAll(" "))
                .or(() -> first(DOTTED, output))
                .or(() -> first(LONE_NUMBER, output))
                .map(Version::new);
    }

    /** Compares its first three numbers with a range that the host has accepted in a manifest. */
    boolean isIn(String range) {
        String semantic = Stream.of((text + ".0.0").split("\\."))
                .limit(3)
                .map(number -> new BigInteger(number).min(LARGEST_PART).toString())
                .collect(joining("."));
        return new DefaultVersionManager().checkVersionConstraint(semantic, range);
    }

    private static Optional<String> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(MatchResult::group);
    }
}
