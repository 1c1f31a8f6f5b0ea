package air.host.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import air.spi.evidence.Diagnostic;
import air.spi.evidence.Diagnostic.Severity;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportsTest {
    @TempDir
    private Path root;

    @Test
    void readsTheTestCasesOfEachDialect() throws Exception {
        List<TestResult> tests = junit("\uFEFF" + """
                <?xml version="1.0" encoding="UTF-8"?>
                <testsuites><testsuite name="outer"><testsuite name="inner">
                  <testcase classname="a.B" name="flaky" time="1,200.5">
                    <flakyFailure message="once"><stackTrace>at a.B</stackTrace></flakyFailure>
                  </testcase>
                  <testcase classname="a.B" name="sum" time="0.25">
                    <failure message="&#10;expected: 4&#10; but was: 0" type="Failed"><![CDATA[at <B>]]></failure>
                    <system-out>noise</system-out>
                  </testcase>
                  <testcase classname="a.B" name="npe"><error type="NullPointerException"/></testcase>
                  </testsuite>
                  <testcase classname="bad" name="bad" status="fail"><failure message=""/><system-out>got 0</system-out></testcase>
                  <testcase name="off" status="disabled"><system-out>Disabled</system-out></testcase>
                  <testcase name="later" time="soon"><skipped message="not yet"/></testcase>
                </testsuite></testsuites>""");

        assertThat(tests)
                .containsExactly(
                        new TestResult("a.B.flaky", Outcome.PASSED, 1_200_500L, null, null),
                        new TestResult("a.B.sum", Outcome.FAILED, 250L, "expected: 4", "at <B>"),
                        new TestResult("a.B.npe", Outcome.FAILED, null, "NullPointerException", null),
                        new TestResult("bad", Outcome.FAILED, null, null, "got 0"),
                        new TestResult("off", Outcome.SKIPPED, null, null, null),
                        new TestResult("later", Outcome.SKIPPED, null, "not yet", null));
    }

    @Test
    void keepsOnlyTheStartOfAHugeFailure() throws Exception {
        String text = "&lt;x&gt;".repeat(200_000);

        assertThat(junit("<testsuite><testcase name='t'><failure>" + text + "</failure></testcase></testsuite>"))
                .singleElement()
                .satisfies(
                        test -> assertThat(test.output()).startsWith("<x><x>").hasSize(2000));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                                    | not well-formed XML
            <testsuite><testcase name='t'>                                        | not well-formed XML at line 1
            <html/>                                                               | begins with <html>
            <!DOCTYPE testsuite [<!ENTITY e SYSTEM 'absent'>]><testsuite>&e;</testsuite> | has a DOCTYPE
            """)
    void refusesWhatIsNoJUnitReport(String xml, String why) {
        assertThatThrownBy(() -> junit(xml)).isInstanceOf(MalformedReport.class).hasMessageContaining(why);
    }

    @Test
    void readsLevelsMessagesAndNotesOfSarif() throws Exception {
        List<Diagnostic> found = sarif("""
                "results": [
                  {"ruleIndex": 0, "message": {"id": "m", "arguments": ["p"]},
                   "locations": [{"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 2, "startColumn": 9}}}],
                   "relatedLocations": [{"message": {"text": "set here"},
                     "physicalLocation": {"artifactLocation": {"uri": "b.h"}, "region": {"startLine": 1}}}]},
                  {"ruleId": "null", "level": "note", "message": {"text": "{0} {{stays}}"}},
                  {"ruleId": "other", "message": {"text": "plain"}, "suppressions": []},
                  {"ruleId": "null", "kind": "review", "message": {"text": "look"}},
                  {"ruleId": "null", "message": {"text": "open"}, "suppressions": [{"status": "rejected"}]},
                  {"message": {"text": "suppressed"}, "suppressions": [{"kind": "inSource"}]},
                  {"kind": "pass", "message": {"text": "fine"}}],
                "artifacts": [{"location": {"uri": "a.c"}}],
                "tool": {"driver": {"name": "lint", "rules": [
                  {"id": "null", "defaultConfiguration": {"level": "error"}, "messageStrings": {"m": {"text": "{0} is {{null}}"}}}]}}""");

        assertThat(found)
                .extracting(Diagnostic::severity, Diagnostic::code, Diagnostic::message)
                .containsExactly(
                        tuple(Severity.ERROR, "null", "p is {null}"),
                        tuple(Severity.NOTE, "null", "{0} {{stays}}"),
                        tuple(Severity.WARNING, "other", "plain"),
                        tuple(Severity.NOTE, "null", "look"),
                        tuple(Severity.ERROR, "null", "open"));
        assertThat(found.get(0))
                .extracting(
                        Diagnostic::file,
                        Diagnostic::line,
                        Diagnostic::column,
                        Diagnostic::toolchain,
                        Diagnostic::notes)
                .containsExactly("a.c", 2, 9, "lint", List.of(new Diagnostic.Note("set here", "b.h", 1, null)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file://ROOT/my%20src/%C3%A4+.c | none    | my src/ä+.c
            file://localhostROOT/a.c       | SRC     | a.c
            file:ROOT/a.c                  | none    | a.c
            ./100%/a b.c                   | none    | 100%/a b.c
            a.c                            | SRC     | src/a.c
            a.c                            | LOOP    | a.c
            file:///usr/include/stdio.h    | none    | /usr/include/stdio.h
            git://example.invalid/a.c      | none    | git://example.invalid/a.c
            """)
    void namesTheFilesOfSarifFromTheProject(String uri, String base, String file) throws Exception {
        List<Diagnostic> found = sarif("""
                "originalUriBaseIds": {"TOP": {"uri": "file://ROOT/"}, "SRC": {"uri": "src/", "uriBaseId": "TOP"},
                                       "LOOP": {"uriBaseId": "LOOP"}},
                "results": [{"message": {"text": "m"},
                  "locations": [{"physicalLocation": {"artifactLocation": {"uri": "%s", "uriBaseId": "%s"}}}]}]""".formatted(uri, base).replace("ROOT", root.toString()));

        assertThat(found).extracting(Diagnostic::file).containsExactly(file);
    }

    private List<TestResult> junit(String xml) throws IOException, MalformedReport {
        var tests = new ArrayList<TestResult>();
        JUnitReport.read(Files.writeString(root.resolve("report"), xml), false, tests::add);
        return tests;
    }

    private List<Diagnostic> sarif(String run) throws IOException, MalformedReport {
        var found = new ArrayList<Diagnostic>();
        String log = "{\"version\": \"2.1.0\", \"runs\": [{" + run + "}]}";
        SarifReport.read(Files.writeString(root.resolve("report"), log), root, found::add);
        return found;
    }
}
