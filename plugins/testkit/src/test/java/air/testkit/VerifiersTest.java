package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifiersTest {
    @AutoClose
    private TestHost air;

    @BeforeEach
    void startHost(@TempDir Path folder) {
        air = TestHost.in(folder).plugin(Plugins.of("v", """
                tools:
                  - {name: v.test, description: Runs a test for each line of its file.}
                  - {name: v.lint, description: Breaks.}
                verifiers:
                  - {tool: v.test, kind: test, when_exists: [tests.txt]}
                  - {tool: v.lint, kind: lint, when_exists: ['**/*.lint']}
                """, """
                b.tool("v.test", JsonNode.class, r -> {
                    Files.writeString(r.workingRoot().resolve("generated.txt"), UUID.randomUUID().toString());
                    if (Files.exists(r.workingRoot().resolve("edited.txt"))) {
                        Files.writeString(r.workingRoot().resolve("edited.txt"), "meanwhile");
                    }
                    List<TestResult> tests = Files.readAllLines(r.workingRoot().resolve("tests.txt")).stream()
                            .map(line -> new TestResult(line, Outcome.valueOf(line), null, null, null)).toList();
                    return new Verification(List.of(Step.passed("test", Duration.ZERO)), List.of(), tests, List.of(), List.of(), List.of());
                });
                b.tool("v.lint", JsonNode.class, r -> { throw new IllegalStateException("broken"); });
                """)).start();
    }

    @Test
    void neverPassesOnNothing() {
        assertThatThrownBy(() -> air.check("{}"))
                .hasMessageContaining("nothing can check this project")
                .hasMessageContaining("tests.txt");

        air.write("tests.txt", "SKIPPED");
        assertThat(air.check("{}").at("/steps/0/reason").asText()).startsWith("no test ran");
        assertThat(status("{}")).isEqualTo("failed");
        assertThat(status("{\"allow_no_tests\": true}")).isEqualTo("passed");
    }

    @Test
    void aBrokenVerifierFailsTheCheckAndTheOthersStillRun() {
        air.write("tests.txt", "PASSED");
        air.write("deep/down/a.lint", "");

        JsonNode result = air.check("{}");

        assertThat(result.findValuesAsText("status")).containsExactly("failed", "failed", "passed", "passed");
    }

    @Test
    void whatAVerifierWritesOnEveryRunLeavesItsEvidenceCurrent() {
        air.write("tests.txt", "PASSED");
        for (int run = 0; run < 3; run++) {
            assertThat(air.check("{}").path("notes")).isEmpty();
        }
        air.write("tests.txt", "FAILED");
        assertThat(status("{}")).isEqualTo("failed");

        assertThat(evidence(1).path("written_paths")).hasToString("[\"generated.txt\"]");
        assertThat(evidence(0).path("tree")).isEqualTo(evidence(1).path("tree_before"));
        assertThat(evidence(1).path("tree")).isEqualTo(evidence(2).path("tree_before"));
        assertThat(evidence(2).path("tree")).isNotEqualTo(evidence(3).path("tree_before"));
    }

    @Test
    void evidenceDoesNotHoldForAnEditDuringTheCheck() {
        air.write("tests.txt", "PASSED");
        air.write("edited.txt", "checked");

        assertThat(air.check("{}").at("/notes/0").asText())
                .startsWith("edited.txt changed during the check")
                .contains("verify.ignore");

        air.write("edited.txt", "checked");
        air.check("{}");
        air.check("{}");
        assertThat(evidence(0).path("edited_paths")).hasToString("[\"edited.txt\"]");
        assertThat(evidence(0).path("tree")).isEqualTo(evidence(1).path("tree_before"));
        assertThat(evidence(1).path("tree")).isNotEqualTo(evidence(2).path("tree_before"));
    }

    @Test
    void anOutputThatTheUserHasTouchedIsTheUsers() {
        air.write("tests.txt", "PASSED");
        air.check("{}");
        air.write("generated.txt", "mine now");

        assertThat(air.check("{}").at("/notes/0").asText()).startsWith("generated.txt changed");
    }

    private JsonNode evidence(int run) {
        return air.events().payloads("evidence.created").get(run).path("location_json");
    }

    private String status(String options) {
        return air.check(options).path("status").asText();
    }
}
