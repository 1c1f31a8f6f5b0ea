package air.host.manifests;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A tool's {@code command}: a program and its arguments, with placeholders. */
public record CommandTemplate(List<String> words) {

    public static final String CAPABILITY_DIR = "capability_dir";
    public static final String DATA_DIR = "data_dir";
    public static final String JUNIT_FILE = "junit_file";
    public static final String SARIF_FILE = "sarif_file";

    /** How the name of a setting's placeholder begins. */
    public static final String CONFIG = "config.";

    /** The placeholders for the places that the host provides. */
    public static final List<String> PLACES = List.of(CAPABILITY_DIR, DATA_DIR, JUNIT_FILE, SARIF_FILE);

    /** Holds the expressions apart, so that merely listing the tools does not compile them. */
    private static final class Syntax {
        static final Pattern PLACEHOLDER = Pattern.compile("(\\\\?)\\{\\{ *+([\\p{L}_][\\p{L}\\w.-]*+) *+}}");
        static final Pattern SHELL = Pattern.compile("(.*/)?(sh|bash|dash|zsh|ksh)");
    }

    public static List<String> placeholdersIn(String word) {
        return Syntax.PLACEHOLDER
                .matcher(word)
                .results()
                .filter(found -> found.group(1).isEmpty())
                .map(found -> found.group(2))
                .toList();
    }

    /** Replaces each placeholder of a word by what a function gives for its name. One after a backslash is only text. */
    public static String fill(String word, UnaryOperator<String> values) {
        return Syntax.PLACEHOLDER
                .matcher(word)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1).isEmpty()
                                ? values.apply(found.group(2))
                                : found.group().substring(1)));
    }

    public static boolean isShell(String program) {
        return Syntax.SHELL.matcher(program).matches();
    }

    /** Whether a word is the script of {@code sh -c}, also behind a wrapper such as {@code env}. */
    public boolean isScript(int index) {
        return IntStream.range(0, index).anyMatch(shell -> scriptOf(shell) == index);
    }

    /** Whether it runs the capability's own code, which no input can exchange for other code. */
    public boolean isOwnCode() {
        return scriptOf(0) > 0
                || isOwnFile(words.get(0))
                || (words.size() > 1 && isFixed(words.get(0)) && isOwnFile(words.get(1)));
    }

    private static boolean isOwnFile(String word) {
        return word.matches("(?s)\\{\\{ *" + CAPABILITY_DIR + " *}}/.+") && isFixed(word);
    }

    private static boolean isFixed(String word) {
        return placeholdersIn(word).stream().allMatch(name -> name.equals(CAPABILITY_DIR) || name.startsWith(CONFIG));
    }

    /** The index of the script that the word at an index is the shell for; otherwise -1. */
    private int scriptOf(int shell) {
        if (!isShell(words.get(shell))) {
            return -1;
        }
        boolean takesScript = false;
        int at = shell + 1;
        while (at < words.size() && words.get(at).matches("[-+][A-Za-z-]*")) {
            takesScript |= words.get(at).matches("-[A-Za-z]*c[A-Za-z]*");
            at += words.get(at).matches("[-+][A-Za-z]*[oO]") ? 2 : 1;
        }
        return takesScript && at < words.size() ? at : -1;
    }
}
