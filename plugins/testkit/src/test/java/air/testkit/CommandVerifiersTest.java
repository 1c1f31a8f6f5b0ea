package air.testkit;

import static air.testkit.Plugins.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Verifiers that a program serves. No host here answers a question. */
class CommandVerifiersTest {
    private static final String PASSING = "<testsuite><testcase name='good'/></testsuite>";

    @TempDir
    private Path folder;

    @Test
    void inACheckItIsAStepWithEvidenceAndOtherwiseAPlainCommand() {
        try (TestHost air = host("lint", "echo 'a.md: too long' >&2; exit 2")) {
            JsonNode result = air.check("{}");

            assertThat(result.path("status").asText()).isEqualTo("failed");
            assertThat(result.path("steps")).hasSize(1);
            assertThat(result.at("/steps/0/reason").asText()).isEqualTo("it exited with 2: a.md: too long");
            assertThat(air.call("own.check", "{}").error().message())
                    .isEqualTo("own.check exited with 2: a.md: too long");
            assertThat(air.events()
                            .single("evidence.created")
                            .payload()
                            .at("/location_json/tree")
                            .asText())
                    .isNotEmpty();
            air.assertReplayable();
        }
    }

    @Test
    void readsAFolderOfTestReportsAndDiagnosticsOfBothKinds() {
        try (TestHost air =
                host("test", "cp -r reports \"$AIR_JUNIT\"; cp sarif \"$AIR_SARIF\"; cat event >\"$AIR_EVENTS\"")) {
            air.write("reports/a.xml", PASSING);
            air.write(
                    "reports/b.xml", "<testsuite><testcase name='bad'><failure message='no'/></testcase></testsuite>");
            air.write("reports/b.txt", "Tests run: 1");
            air.write("reports/summary.xml", "<failsafe-summary/>");
            air.write(
                    "sarif", json("{'version': '2.1.0', 'runs': [{'results': [{'message': {'text': 'reported'}}]}]}"));
            air.write("event", json("{'type': 'diagnostic.created', 'payload': {'message': 'emitted'}}"));

            JsonNode result = air.check("{}");

            assertThat(result.at("/steps/0/reason").asText()).isEqualTo("1 test failed");
            assertThat(result.path("tests").findValuesAsText("name")).containsExactly("good", "bad");
            assertThat(result.path("diagnostics").findValuesAsText("message")).containsExactly("emitted", "reported");
            assertThat(air.select("SELECT id FROM diagnostics")).hasSize(2);
        }
    }

    @Test
    void aMalformedReportFailsTheStep() {
        try (TestHost air = host("lint", "echo '<testsuite>' >\"$AIR_JUNIT\"; echo '{}' >\"$AIR_SARIF\"")) {
            assertThat(air.check("{}").at("/steps/0/reason").asText())
                    .contains("$AIR_JUNIT is not well-formed XML", "$AIR_SARIF is not SARIF 2.1.0");
        }
    }

    @Test
    void itNeverPassesOnNoTestsAndAnOptionMakesItPartial() {
        try (TestHost air = host("test", "")) {
            JsonNode none = air.check("{}");
            assertThat(none.path("status").asText()).isEqualTo("failed");
            assertThat(none.at("/notes/0").asText()).contains("no report to $AIR_JUNIT");
            assertThat(none.path("limits")).isEmpty();

            JsonNode allowed = air.check(json("{'allow_no_tests': true, 'only': 'a'}"));
            assertThat(allowed.path("status").asText()).isEqualTo("passed");
            assertThat(allowed.at("/limits/0").asText()).isEqualTo("own.check ran with only \"a\"");
        }
    }

    @Test
    void aFailureAfterVeryManyTestsIsStillListed() {
        try (TestHost air = host("test", "cp report \"$AIR_JUNIT\"")) {
            air.write(
                    "report",
                    "<testsuites>" + PASSING.repeat(20_005) + "<testcase name='last'><error/></testcase></testsuites>");

            JsonNode result = air.check("{}");

            assertThat(result.at("/tests/20000/name").asText()).isEqualTo("last");
            assertThat(result.at("/notes/0").asText()).contains("5 more tests");
        }
    }

    @Test
    void anOrdinaryCommandMayNameTheHostsPlacesWithNoQuestion() {
        String declarations = """
                tools: [{name: own.check, description: Checks., command: [cp, -f, '{{capability_dir}}/run.sh', '{{junit_file}}']}]
                verifiers: [{tool: own.check, kind: test, when_exists: ['*']}]""";
        try (TestHost air = Capabilities.host(folder, declarations, PASSING).start()) {
            assertThat(air.check("{}").path("status").asText()).isEqualTo("passed");
        }
    }

    private TestHost host(String kind, String script) {
        String declarations = """
                tools:
                  - name: own.check
                    description: Checks.
                    input_schema: {properties: {only: {type: string, default: all}}}
                    command: [sh, '{{capability_dir}}/run.sh']
                verifiers: [{tool: own.check, kind: %s, when_exists: ['*.md'], options: [only]}]""";
        TestHost air =
                Capabilities.host(folder, declarations.formatted(kind), script).start();
        air.write("a.md", "");
        return air;
    }
}
