package air.host.artifacts;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Json;
import air.host.project.Sha256;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.spi.JsonBinding;
import air.spi.events.NewEvent;
import air.spi.evidence.Diagnostic;
import air.spi.evidence.Evidence;
import air.spi.evidence.Findings;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;

/** Turns diagnostics and evidence into their events. */
public record FindingsRecorder(Producer producer, JsonBinding json) implements Findings {

    @Override
    public List<Diagnostic> report(List<Diagnostic> diagnostics) {
        List<Diagnostic> complete = diagnostics.stream().map(this::complete).toList();
        producer.emit(complete.stream().map(this::toEvent).toList());
        return complete;
    }

    @Override
    public String record(Evidence evidence) {
        if (evidence.kind().equals("verification")) {
            throw new IllegalArgumentException("evidence of the kind verification is the host's own");
        }
        return record(evidence, MissingNode.getInstance());
    }

    /** Records evidence with what exactly its claim is about, unless that is a missing node. */
    public String record(Evidence evidence, JsonNode location) {
        String id = producer.newId("evi");
        ObjectNode payload = Json.object()
                .put("evidence_ref_id", id)
                .put("kind", evidence.kind())
                .put("ref", evidence.artifact().uri())
                .put("claim", evidence.claim())
                .put("artifact_id", evidence.artifact().id())
                .put("tool_run_id", producer.toolRunId())
                .put("command_run_id", evidence.commandRunId())
                .removeNulls();
        producer.emit(
                CoreEvent.EVIDENCE_CREATED,
                location.isMissingNode() ? payload : payload.set("location_json", location));
        return id;
    }

    private Diagnostic complete(Diagnostic diagnostic) {
        return diagnostic.toBuilder()
                .diagnosticId(Objects.requireNonNullElseGet(diagnostic.diagnosticId(), () -> producer.newId("dia")))
                .semanticSignature(
                        Objects.requireNonNullElseGet(diagnostic.semanticSignature(), () -> signature(diagnostic)))
                .build();
    }

    /** Equal for the same fault at another line. */
    public static String signature(Diagnostic diagnostic) {
        String identity = diagnostic.toolchain() + "\n" + diagnostic.code() + "\n" + diagnostic.file() + "\n"
                + diagnostic.message();
        return Sha256.of(identity.getBytes(UTF_8)).substring(0, 16);
    }

    /** The event's payload is closed and has no notes, so they travel in its metadata. */
    private NewEvent toEvent(Diagnostic diagnostic) {
        var payload = (ObjectNode) json.write(diagnostic);
        JsonNode notes = payload.remove("notes");
        if (!notes.isEmpty()) {
            payload.withObjectProperty("metadata").set("notes", notes);
        }
        return CoreEvent.DIAGNOSTIC_CREATED.with(payload);
    }
}
