package air.doctor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A shell line that mends a finding.
 *
 * @param unattended as the doctor runs it, with nobody to answer questions
 * @param typed as the user would run it
 */
record Fix(String unattended, String typed) {

    /** Without {@code =}, which would make an assignment of a first word. */
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w@%+:,./-]+");

    static Fix of(List<String> unattended, List<String> typed) {
        return new Fix(lineOf(unattended), lineOf(typed));
    }

    private static String lineOf(List<String> command) {
        return command.stream()
                .map(word -> PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }
}
