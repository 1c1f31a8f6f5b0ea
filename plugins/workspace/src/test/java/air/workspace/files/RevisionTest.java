package air.workspace.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RevisionTest {

    /** Each letter is a line. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            an insertion is taken back,             abc,     abcU,      abc,       true
            other lines take its place,             abc,     abcU,      abcT,      true
            only its punctuation is left,           a}b,     a}bUV},    a}bT},     true
            most of it is gone,                     abc,     abcUVW,    abcU,      true
            one of two edits is taken back,         abcde,   UbcdV,     Ubcde,     true
            a changed line is written anew,         abc,     aUc,       aTc,       true
            removed lines are back and edited,      abcde,   ae,        abTde,     true
            removed lines are back beside edits,    abcde,   abe,       aSTde,     true
            a move is taken back,                   abcde,   bcdea,     abcdeT,    true
            the work is elsewhere,                  abcde,   Ubcde,     UbcdT,     false
            the work is right beside it,            abc,     aUc,       aUTc,      false
            the work changes a part of it,          abc,     aUVWbc,    aUTWbc,    false
            the work stands where lines were,       abcde,   ae,        aTe,       false
            a repeated line could be either one,    ab_cd,   ab__cd,    Tb__cdT,   false
            """)
    void tellsWhetherAnEditIsLost(String story, String original, String edited, String later, boolean lost) {
        var revision = new Revision(lines(original), lines(edited), lines(later), lines(edited), lines(original));

        assertThat(revision.losesAnEdit()).as(story).isEqualTo(lost);
    }

    /** The middle of a text, with a slash between lines. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a changed line is mended       | int x = 0;   | int x = foo(1) | int x = foo(1);    | false
            a new line is mended           | ''           | int x = foo(1) | int x = foo(1);    | false
            a typo is mended               | ''           | retrun x;      | return x;          | false
            a line beside a gap is changed | f(a);/f(b);  | f(a);          | f(a, 1);           | false
            the old line is built on       | int x = 0;   | int x = foo(1) | const int x = 0;   | true
            a value is overwritten         | wait = 1000; | wait = 20;     | wait = 30;         | true
            a like line takes its place    | ''           | int a = 1;     | int b = 2;         | true
            a neighbour is built on        | f(a, 1);     | f(a, 1);/f(b); | f(a, 1, b);        | true
            a deleted line is back, edited | f(a);/f(b);  | f(a);          | f(a);/f(b, 1);     | true
            """)
    void tellsWhichLineALaterOneBuildsOn(String story, String original, String edited, String later, boolean lost) {
        var revision = new Revision(text(original), text(edited), text(later), text(edited), text(original));

        assertThat(revision.losesAnEdit()).as(story).isEqualTo(lost);
    }

    private static List<String> text(String middle) {
        return ("{/" + middle + "/}")
                .replace('/', '\n')
                .lines()
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static List<String> lines(String letters) {
        return letters.chars().mapToObj(Character::toString).toList();
    }
}
