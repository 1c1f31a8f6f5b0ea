package air.agent.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.engine.api.Check;
import air.spi.Request;
import air.spi.artifacts.Artifact;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import air.spi.verification.Verification;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the work's calls and their evidence from the log, and adds the gate's own evidence. */
record Records(Request request, Work work) {

    static final String SHELL = "shell.run";

    private static final String START = """
            FROM events WHERE type = 'chain.run.created' AND payload_json ->> 'request_id' = ?1
            ORDER BY seq DESC LIMIT 1""";

    private static final String CALLS = """
            FROM events e JOIN tool_runs r ON r.id = e.payload_json ->> 'approval_id'
            WHERE e.type = 'engine.tool_call' AND e.origin = 'host' AND e.payload_json ->> 'request_id' = ?1
            AND e.seq > (SELECT seq %s)""".formatted(START);

    private static final String TOOLS_THAT_FAILED = "SELECT DISTINCT r.tool_name " + CALLS + " AND r.status = 'error'";

    /** A call that timed out has no output, but its command has. */
    private static final String SHELL_LINES = """
            SELECT r.input_json ->> 'command' AS line,
                (SELECT stdout_artifact_id FROM command_runs WHERE tool_run_id = r.id) AS log
            %s AND r.tool_name = 'shell.run' ORDER BY e.seq""".formatted(CALLS);

    private static final String EVIDENCE = """
            SELECT id, location_json FROM evidence_refs WHERE kind = 'verification' AND id IN (
                SELECT payload_json ->> 'evidence_ref_id' FROM events
                WHERE tool_run_id = ? AND +type = 'evidence.created' AND origin = 'host')""";

    record ToolRun(String id, String toolName, JsonNode inputJson, JsonNode outputJson) {

        boolean isCommand() {
            return toolName.equals(SHELL);
        }
    }

    /** What the host recorded of a verifier's run. */
    record HostEvidence(String id, Location locationJson) {}

    record Location(String tree, List<String> editedPaths) {}

    record Report(String name, Outcome status, String notes, List<String> changedFiles) {}

    ToolRun toolRun(String id) {
        return request.tables()
                .select(ToolRun.class, "SELECT id, tool_name, input_json, output_json FROM tool_runs WHERE id = ?", id)
                .get(0);
    }

    Verification verificationOf(ToolRun call) {
        return request.json().read(call.outputJson(), Verification.class);
    }

    /** The work's verifications that found a fault, whoever called them. */
    List<ToolRun> failedVerifications() {
        return work.verificationRuns().stream()
                .map(this::toolRun)
                .filter(call -> verificationOf(call).failed())
                .toList();
    }

    /** The tools that ended in an error when the model called them, which is how a verifier without code fails. */
    List<String> toolsThatFailed() {
        return ofEachRun(TOOLS_THAT_FAILED)
                .map(row -> row.path("tool_name").asText())
                .toList();
    }

    Stream<String> startTimes() {
        return ofEachRun("SELECT timestamp " + START)
                .map(row -> row.path("timestamp").asText());
    }

    Stream<TestResult> testsOf(ToolRun call) {
        return call.isCommand()
                ? testsIn(call.outputJson().path("stdout_artifact_id"))
                : verificationOf(call).tests().stream();
    }

    /** The tests that the chosen shell lines of the work reported, the oldest first. */
    Stream<TestResult> testsInShell(Predicate<String> chosen) {
        return ofEachRun(SHELL_LINES)
                .filter(row -> chosen.test(row.path("line").asText()))
                .flatMap(row -> testsIn(row.path("log")));
    }

    /** Whether a command ran CTest, and that had nothing to run. */
    boolean foundNoTests(ToolRun command) {
        return Stream.of("stdout_artifact_id", "stderr_artifact_id")
                .flatMap(stream -> artifact(command.outputJson().path(stream)))
                .anyMatch(CTestLines::foundNone);
    }

    private Stream<TestResult> testsIn(JsonNode logId) {
        return artifact(logId).flatMap(log -> CTestLines.read(log).stream());
    }

    private Stream<Artifact> artifact(JsonNode id) {
        return Stream.ofNullable(id.textValue()).flatMap(text -> request.artifacts().find(text).stream());
    }

    private Stream<JsonNode> ofEachRun(String sql) {
        return work.requestIds().stream().flatMap(id -> request.tables().select(JsonNode.class, sql, id).stream());
    }

    Optional<HostEvidence> evidenceOf(String toolRunId) {
        return request.tables().select(HostEvidence.class, EVIDENCE, toolRunId).stream()
                .findFirst();
    }

    /** A finding of the gate itself, with a report as its evidence. */
    Result finding(String name, Outcome status, String notes) {
        byte[] report = request.json()
                .text(new Report(name, status, notes, work.changedFiles()))
                .getBytes(UTF_8);
        Artifact artifact = request.artifacts().store("report", "gate.json", out -> out.write(report));
        ObjectNode location = location(status, request.verifiers().snapshot().fingerprint());
        return new Result(
                new Check(name, status, List.of(addEvidence("gate", notes, artifact, null, location)), notes), null);
    }

    static ObjectNode location(Outcome status, String tree) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("status", status.name().toLowerCase(Locale.ROOT))
                .put("tree", tree);
    }

    String addEvidence(String kind, String claim, Artifact proof, @Nullable String toolRunId, JsonNode location) {
        String id = request.newId("evi");
        ObjectNode evidence = JsonNodeFactory.instance
                .objectNode()
                .put("evidence_ref_id", id)
                .put("kind", kind)
                .put("ref", proof.uri())
                .put("claim", claim)
                .put("artifact_id", proof.id())
                .put("tool_run_id", toolRunId)
                .removeNulls();
        request.events().emit("evidence.created", evidence.set("location_json", location));
        return id;
    }
}
