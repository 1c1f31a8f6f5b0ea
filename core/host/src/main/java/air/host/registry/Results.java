package air.host.registry;

import air.host.events.Update;
import air.host.store.Row;

/** Projects what work leaves behind: artifacts, diagnostics and evidence. */
final class Results {

    private Results() {}

    static Update addArtifact(Change change) {
        Row row = change.newRow("created_at", "type", "uri", "path", "original_name", "size_bytes", "sha256")
                .copy(change.payload(), "task_id", "agent_id", "tool_run_id", "command_run_id")
                .copy(change.payload(), "associated_entity_type", "associated_entity_id", "metadata_json");
        return change.insert("artifacts", "artifact_id", row);
    }

    static Update addDiagnostic(Change change) {
        Row row = change.newRow("created_at", "severity", "file", "line", "column", "code", "message")
                .copy(change.payload(), "semantic_signature", "language", "toolchain", "metadata_json")
                .copy(change.payload(), "task_id", "agent_id", "command_run_id", "artifact_id");
        return change.insert("diagnostics", "diagnostic_id", row);
    }

    static Update addEvidence(Change change) {
        Row row = change.newRow("created_at", "kind", "ref", "claim", "location_json", "task_id", "agent_id")
                .copy(change.payload(), "tool_run_id", "command_run_id", "artifact_id", "diagnostic_id", "message_id");
        return change.insert("evidence_refs", "evidence_ref_id", row);
    }
}
