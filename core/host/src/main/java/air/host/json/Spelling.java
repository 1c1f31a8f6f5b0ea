package air.host.json;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {

    private static final int LETTERS_PER_SLIP = 4;

    private Spelling() {}

    /** The nearest of the known names, if it is at most one slip in four letters away and not its opposite. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        int allowed = Math.max(1, typed.length() / LETTERS_PER_SLIP);
        String word = typed.toLowerCase(Locale.ROOT);
        return known.stream()
                .filter(name -> Math.abs(name.length() - word.length()) <= allowed)
                .filter(name -> !word.equals("un" + name))
                .map(name -> Map.entry(name, slips(word, name.toLowerCase(Locale.ROOT))))
                .filter(candidate -> candidate.getValue() <= allowed)
                .min(Map.Entry.<String, Integer>comparingByValue()
                        // People seldom get the first letter wrong.
                        .thenComparing(candidate -> !candidate.getKey().regionMatches(true, 0, word, 0, 1))
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey);
    }

    /** What to append to a complaint about a name: a suggestion, or nothing. */
    public static String hint(String typed, Collection<String> known) {
        return nearest(typed, known).map(near -> "; did you mean " + near + "?").orElse("");
    }

    /** As {@link #hint}, with all of the known names if none is near. */
    public static String choices(String typed, Collection<String> known) {
        String hint = hint(typed, known);
        return hint.isEmpty() ? "; choose from " + String.join(", ", known) : hint;
    }

    /** The fewest letters to add, drop, change or swap with a neighbour. */
    private static int slips(String from, String to) {
        int[][] least = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    least[i][j] = i + j;
                    continue;
                }
                int changed = least[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                least[i][j] = Math.min(changed, Math.min(least[i - 1][j], least[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    least[i][j] = Math.min(least[i][j], least[i - 2][j - 2] + 1);
                }
            }
        }
        return least[from.length()][to.length()];
    }
}
