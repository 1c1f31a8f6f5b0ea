package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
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
                    Files.writeString(r.workingRoot().resolve("generated.txt"), "by the verifier");
                    List<TestResult> tests = Files.readAllLines(r.workingRoot().resolve("tests.txt")).stream()
                            .map(line -> new TestResult(line, Outcome.valueOf(line), null, null, null)).toList();
                    return new Verification(List.of(Step.passed("test", Duration.ZERO)), List.of(), tests, List.of(), List.of());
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
    void evidenceHoldsForTheTreeThatWasChecked() {
        air.write("tests.txt", "PASSED");
        assertThat(status("{}")).isEqualTo("passed");
        assertThat(status("{}")).isEqualTo("passed");
        air.write("tests.txt", "FAILED");
        assertThat(status("{}")).isEqualTo("failed");

        List<JsonNode> evidence = air.events().payloads("evidence.created");
        assertThat(evidence.get(0).at("/location_json/written_paths")).hasToString("[\"generated.txt\"]");
        assertThat(evidence.get(0).at("/location_json/tree"))
                .isEqualTo(evidence.get(1).at("/location_json/tree"))
                .isNotEqualTo(evidence.get(2).at("/location_json/tree"));
    }

    private String status(String options) {
        return air.check(options).path("status").asText();
    }
}
