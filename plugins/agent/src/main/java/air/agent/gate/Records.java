package air.agent.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.engine.api.Check;
import air.engine.api.RunContext;
import air.spi.Request;
import air.spi.artifacts.Artifact;
import air.spi.verification.Outcome;
import air.spi.verification.Verification;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a run's calls and their evidence from the log, and adds the gate's own evidence. */
record Records(Request request, RunContext run) {

    static final String SHELL = "shell.run";

    private static final String TOOLS_THAT_FAILED = """
            SELECT DISTINCT r.tool_name FROM events e JOIN tool_runs r ON r.id = e.payload_json ->> 'approval_id'
            WHERE e.type = 'engine.tool_call' AND e.origin = 'host' AND r.status = 'error'
            AND e.payload_json ->> 'request_id' = ?1 AND e.seq > (
                SELECT seq FROM events WHERE type = 'chain.run.created' AND payload_json ->> 'request_id' = ?1
                ORDER BY seq DESC LIMIT 1)""";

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

    /** The run's verifications that found a fault, whoever called them. */
    List<ToolRun> failedVerifications() {
        return run.verificationRuns().stream()
                .map(this::toolRun)
                .filter(call -> verificationOf(call).failed())
                .toList();
    }

    /** The tools that ended in an error when the model called them, which is how a verifier without code fails. */
    List<String> toolsThatFailed() {
        return request.tables().select(JsonNode.class, TOOLS_THAT_FAILED, run.requestId()).stream()
                .map(row -> row.path("tool_name").asText())
                .toList();
    }

    Optional<HostEvidence> evidenceOf(String toolRunId) {
        return request.tables().select(HostEvidence.class, EVIDENCE, toolRunId).stream()
                .findFirst();
    }

    /** A finding of the gate itself, with a report as its evidence. */
    Result finding(String name, Outcome status, String notes) {
        byte[] report = request.json()
                .text(new Report(name, status, notes, run.changedFiles()))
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
