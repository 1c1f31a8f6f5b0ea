package air.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * What a scan found.
 *
 * @param problems the first of the errors and warnings
 */
record Summary(
        long files,
        long directories,
        long symlinks,
        long special,
        long errors,
        long warnings,
        long bytes,
        List<Problem> problems,
        String artifactId) {

    enum Severity {
        ERROR,
        WARNING
    }

    record Problem(Severity severity, String path, String message) {}

    /** The same, for people. */
    List<String> lines() {
        var lines = new ArrayList<String>();
        for (Problem problem : problems) {
            String severity = problem.severity().name().toLowerCase(Locale.ROOT);
            lines.add(problem.path() + ": " + severity + ": " + problem.message());
        }
        var counts = new StringJoiner(", ").add(count(files, "file")).add(count(directories, "folder"));
        addIfAny(counts, symlinks, "link");
        addIfAny(counts, special, "special file");
        addIfAny(counts, errors, "error");
        addIfAny(counts, warnings, "warning");
        lines.add(counts.toString());
        lines.add("The whole list: air artifact cat " + artifactId);
        return lines;
    }

    private static void addIfAny(StringJoiner counts, long number, String noun) {
        if (number > 0) {
            counts.add(count(number, noun));
        }
    }

    private static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
