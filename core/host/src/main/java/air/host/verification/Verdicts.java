package air.host.verification;

import air.host.artifacts.ArtifactStore;
import air.host.artifacts.FindingsRecorder;
import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.manifests.VerifierDeclaration;
import air.spi.artifacts.Artifact;
import air.spi.evidence.Evidence;
import air.spi.verification.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The host's part of a verification's output: its status, and for a verifier the evidence of which tree it holds for. */
public final class Verdicts {

    private static final int MOST_WRITTEN_PATHS = 1000;

    private Verdicts() {}

    /** Adds {@code status} and {@code session_id} to a tool's output. A verifier of tests never passes on none. */
    public static ObjectNode conclude(ToolDeclaration tool, JsonNode input, JsonNode output, String sessionId) {
        ObjectNode verification = Json.object().put("status", "").setAll((ObjectNode) output.deepCopy());
        VerifierDeclaration verifier = tool.verifier();
        if (verifier != null
                && verifier.kind() == VerifierDeclaration.Kind.TEST
                && !input.path(ToolDeclaration.ALLOW_NO_TESTS).asBoolean()
                && !failed(verification)
                && count(verification, "tests", Outcome.PASSED) == 0) {
            ArrayNode steps = verification.withArrayProperty("steps");
            steps.removeIf(step -> step.path("name").asText().equals("test"));
            steps.add(failedStep("test", "no test ran; add one, or pass --allow-no-tests"));
        }
        return verification
                .put("status", failed(verification) ? "failed" : "passed")
                .put("session_id", sessionId);
    }

    /**
     * Records a verifier's result as evidence. What the verifier itself wrote is part of the tree after it, so that
     * this does not make the evidence stale.
     */
    public static void recordEvidence(
            FindingsRecorder host, String tool, JsonNode input, JsonNode verification, Tree before, Tree after) {
        String status = verification.path("status").asText();
        Artifact report = new ArtifactStore(host.producer())
                .store("report", tool + ".json", out -> out.write(Json.bytes(verification)));
        ObjectNode location = Json.object()
                .put("verifier", tool)
                .put("status", status)
                .put("tree", after.fingerprint())
                .put("tree_before", before.fingerprint());
        location.set("input", input);
        location.set(
                "written_paths",
                Json.array(after.changedSince(before).stream()
                        .limit(MOST_WRITTEN_PATHS)
                        .toList()));
        long passed = count(verification, "tests", Outcome.PASSED);
        long ran = passed + count(verification, "tests", Outcome.FAILED);
        String tests = ran == 0 ? "no test ran" : passed + " of " + ran + " tests passed";
        host.record(new Evidence("verification", tool + " " + status + "; " + tests, report, null), location);
    }

    public static ObjectNode failedStep(String name, String reason) {
        return Json.object()
                .put("name", name)
                .put("status", "failed")
                .put("duration_ms", 0)
                .put("reason", reason);
    }

    public static boolean failed(JsonNode verification) {
        return count(verification, "steps", Outcome.FAILED) + count(verification, "tests", Outcome.FAILED) > 0;
    }

    public static long count(JsonNode verification, String part, Outcome outcome) {
        return verification
                .path(part)
                .valueStream()
                .filter(item -> item.path("status").asText().equals(Json.word(outcome)))
                .count();
    }
}
