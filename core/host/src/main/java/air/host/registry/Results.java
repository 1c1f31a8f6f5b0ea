package air.host.registry;

import air.host.store.Row;

/** Projects what work leaves behind: artifacts, diagnostics and evidence. */
final class Results {

    private Results() {}

    static void addArtifact(Change change) {
        Row row = change.newRow("created_at", "type", "uri", "path", "original_name", "size_bytes", "sha256")
                .copy(change.payload(), "task_id", "agent_id", "tool_run_id", "command_run_id")
                .copy(change.payload(), "associated_entity_type", "associated_entity_id", "metadata_json");
        change.table("artifacts").insert(change.text("artifact_id"), row);
    }

    static void addDiagnostic(Change change) {
        Row row = change.newRow("created_at", "severity", "file", "line", "column", "code", "message")
                .copy(change.payload(), "semantic_signature", "language", "toolchain", "metadata_json")
                .copy(change.payload(), "task_id", "agent_id", "command_run_id", "artifact_id");
        change.table("diagnostics").insert(change.text("diagnostic_id"), row);
    }

    static void addEvidence(Change change) {
        Row row = change.newRow("created_at", "kind", "ref", "claim", "location_json", "task_id", "agent_id")
                .copy(change.payload(), "tool_run_id", "command_run_id", "artifact_id", "diagnostic_id", "message_id");
        change.table("evidence_refs").insert(change.text("evidence_ref_id"), row);
    }
}
