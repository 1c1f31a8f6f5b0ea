package air.workspace.files;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A line as its words and signs, to tell which other line it was made from. */
record Wording(String line, List<String> tokens) {
    private static final Pattern TOKEN = Pattern.compile("(?U)\\w+|\\S");

    static Wording of(String line) {
        return new Wording(
                line, TOKEN.matcher(line).results().map(MatchResult::group).toList());
    }

    /** Blank lines and braces stand everywhere, so they show nothing. */
    static boolean hasWord(String text) {
        return text.codePoints().anyMatch(Character::isLetterOrDigit);
    }

    /** Whether it keeps two thirds of the source, with a word, and is nearer to that than to each of the rivals. */
    boolean derivesFrom(Wording source, List<Wording> rivals) {
        List<KeptLine> kept = KeptLine.between(source.tokens, tokens);
        if (3 * kept.size() < 2 * source.tokens.size()
                || kept.stream().noneMatch(token -> hasWord(tokens.get(token.after())))) {
            return false;
        }
        int distance = distanceTo(source);
        return rivals.stream().allMatch(rival -> distance < distanceTo(rival));
    }

    private int distanceTo(Wording other) {
        return tokens.size()
                + other.tokens.size()
                - 2 * KeptLine.between(other.tokens, tokens).size();
    }
}
