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
            a move is taken back,                   abcde,   bcdea,     abcdeT,    true
            the work is elsewhere,                  abcde,   Ubcde,     UbcdT,     false
            the work is right beside it,            abc,     aUc,       aUTc,      false
            the work changes a part of it,          abc,     aUVWbc,    aUTWbc,    false
            the work stands where lines were,       abcde,   ae,        aTe,       false
            a repeated line could be either one,    ab_cd,   ab__cd,    Tb__cdT,   false
            """)
    void tellsWhetherAnEditIsLost(String story, String original, String edited, String later, boolean lost) {
        var revision = new Revision(lines(original), lines(edited), lines(later), lines(edited));

        assertThat(revision.losesAnEdit()).as(story).isEqualTo(lost);
    }

    private static List<String> lines(String letters) {
        return letters.chars().mapToObj(Character::toString).toList();
    }
}
