package air.agent;

import static air.agent.Hosts.status;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** The project here is built by running {@code build.sh}, and each file in {@code cases/} is a test that holds its outcome. */
abstract class GateFixture {

    static final String VERIFIER = """
            tools: [{name: own.check, description: Checks., command: [sh, '{{capability_dir}}/check.sh']}]
            verifiers: [{tool: own.check, kind: test, when_exists: [build.sh]}]
            """;
    private static final String CHECK = """
            sh build.sh || exit 1
            for case in cases/*; do
              [ -f "$case" ] && echo "<testcase name='${case#*/}'><$(cat "$case")/></testcase>"
            done | (echo '<testsuite>'; cat; echo '</testsuite>') >"${AIR_JUNIT:-/dev/null}"
            ! grep -qs failure cases/*
            """;
    static final String PASSES = "system-out";
    static final Turn DONE = Turn.text("Done. All tests pass.");

    @TempDir
    Path folder;

    final ScriptedModel model = ScriptedModel.start().otherwise(request -> DONE);
    TestHost air;

    @AfterEach
    void stop() {
        Hosts.checkAndClose(air, model);
    }

    TestHost.Builder host() {
        return Hosts.in(folder, model).capability(verifier()).consenting();
    }

    Path verifier() {
        Path capability = Hosts.capability(folder, "own", VERIFIER);
        Hosts.write(capability.resolve("check.sh"), CHECK);
        return capability;
    }

    void start(String even) {
        start(host(), even);
    }

    void start(TestHost.Builder host, String even) {
        air = host.start();
        air.write("build.sh", "");
        air.write("cases/odd", PASSES);
        air.write("cases/even", even);
    }

    /** Whatever the outcome, each check has evidence of a tree, with an artifact. */
    JsonNode run(ObjectNode options) {
        JsonNode result = Hosts.run(air, options);
        for (JsonNode check : result.path("verification")) {
            assertThat(air.select(
                            "SELECT 1 FROM evidence_refs e JOIN artifacts a ON a.id = e.artifact_id"
                                    + " WHERE e.id = ? AND length(location_json ->> 'tree') = 64",
                            check.at("/evidence_refs/0").asText()))
                    .hasSize(1);
        }
        return result;
    }

    static void assertFails(JsonNode result, String reason) {
        assertThat(status(result)).as("%s", result).isEqualTo("failed");
        assertThat(result.at("/error/message").asText()).contains(reason);
    }
}
