package air.host.permissions;

import air.host.project.Wildcard;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code command} of a rule. One that restricts is read widely, so that another spelling does not get past it.
 *
 * @param text the glob, with single spaces and with the user's home for {@code ~}
 */
record CommandPattern(String text, boolean widely) {
    private static final Pattern OPERATOR = Pattern.compile(".*([|;]|&&).*");

    static CommandPattern of(String glob, Path userHome, boolean widely) {
        String words = glob.strip().replaceAll("\\s+", " ");
        return new CommandPattern(
                words.replaceAll("(?<=^| )~(?=/| |$)", Matcher.quoteReplacement(userHome.toString())), widely);
    }

    boolean matches(Need need) {
        if (names(need)) {
            return true;
        }
        if (!widely) {
            // A wildcard for a program's arguments is no licence to write outside the project.
            boolean outside = need.kind().writes() && need.category() == Need.Category.OTHER;
            return !outside && spellings(need).anyMatch(this::matchesWhole);
        }
        boolean wholeLine = OPERATOR.matcher(text).matches() && new Wildcard("*" + text + "*").matches(lineOf(need));
        return wholeLine
                || spellings(need).anyMatch(this::matchesWhole)
                || matchesInOrder(need.origin().command());
    }

    /** Whether it is just this command, or just its whole line. */
    boolean names(Need need) {
        return text.equals(lineOf(need)) || spellings(need).anyMatch(text::equals);
    }

    /** {@code make *} matches plain {@code make} too. */
    private boolean matchesWhole(String command) {
        return new Wildcard(text).matches(command) || new Wildcard(text.replaceFirst(" \\*$", "")).matches(command);
    }

    /** Other words may stand between the pattern's, but before a subcommand only options and their values. */
    private boolean matchesInOrder(List<String> command) {
        List<String> wanted = List.of(text.replaceFirst(" \\*$", "").split(" "));
        if (command.isEmpty() || !new Wildcard(withoutFolder(wanted.get(0))).matches(withoutFolder(command.get(0)))) {
            return false;
        }
        int found = 1;
        for (int i = 1; i < command.size() && found < wanted.size(); i++) {
            boolean optional =
                    command.get(i).startsWith("-") || command.get(i - 1).startsWith("-");
            if (new Wildcard(wanted.get(found)).matches(command.get(i))) {
                found++;
            } else if (found == 1 && !optional && !wanted.get(1).startsWith("-")) {
                return false;
            }
        }
        return found == wanted.size()
                && (!wanted.get(0).contains("/") || new Wildcard(wanted.get(0)).matches(command.get(0)));
    }

    private static Stream<String> spellings(Need need) {
        String command = String.join(" ", need.origin().command());
        return command.isEmpty() ? Stream.empty() : Stream.of(command, command.replaceFirst("^\\./(?=[^/ ]+/)", ""));
    }

    private static String lineOf(Need need) {
        return need.origin().line().strip().replaceAll("[ \t]+", " ");
    }

    private static String withoutFolder(String program) {
        return program.substring(program.lastIndexOf('/') + 1);
    }
}
