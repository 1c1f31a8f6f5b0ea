package air.files.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinePatternTest {
    private static final List<String> ELEMENTS = List.of(
            "a",
            "b",
            "ab",
            "S",
            "k",
            "|",
            "*",
            "+",
            "?",
            "{0}",
            "{1,2}",
            "{",
            "(",
            ")",
            "(?:",
            "(?i)",
            "[a|]",
            "[]b]",
            "[^(]",
            "[[:alpha:]]",
            "]",
            ".",
            "\\.",
            "\\(",
            "\\w",
            "\\b",
            "\\x61",
            "^",
            "$");
    private static final List<String> LETTERS =
            List.of("a", "b", "ab", "A", "s", "\u017f", "\u212a", ".", "(", "]", "|", "{");

    private final Random random = new Random(7);

    @Test
    void theShortcutNeverHidesAMatch() {
        int matches = 0;
        for (int round = 0; round < 20_000; round++) {
            String source = some(ELEMENTS);
            boolean ignoreCase = random.nextBoolean();
            Pattern plain;
            try {
                plain = Pattern.compile(source, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
            } catch (PatternSyntaxException malformed) {
                continue;
            }
            var pattern = new LinePattern(source, false, ignoreCase);
            for (int i = 0; i < 5; i++) {
                String line = some(LETTERS);
                boolean expected = plain.matcher(line).find();
                assertThat(pattern.find(line).isPresent())
                        .as("%s in %s", source, line)
                        .isEqualTo(expected);
                matches += expected ? 1 : 0;
            }
        }
        assertThat(matches).isGreaterThan(1000);
    }

    private String some(List<String> parts) {
        return random.ints(1 + random.nextInt(5), 0, parts.size())
                .mapToObj(parts::get)
                .collect(joining());
    }
}
