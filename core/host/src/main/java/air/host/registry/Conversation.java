package air.host.registry;

import air.host.store.ProjectedTable;
import air.host.store.Row;

/** Projects the session itself, and what is said in it. */
final class Conversation {

    private Conversation() {}

    static void openSession(Change change) {
        Row row = change.row("project_id", "project_root", "title", "model_provider_id", "model_id", "metadata_json")
                .set("status", "active")
                .set("created_at", change.event().timestamp())
                .set("updated_at", change.event().timestamp());
        change.table("sessions").insert(change.text("session_id"), row);
    }

    static void markSession(Change change, String status) {
        Row row =
                new Row().set("status", status).set("updated_at", change.event().timestamp());
        change.table("sessions").update(change.text("session_id"), row);
    }

    static void addMessage(Change change, String role) {
        Row row = change.newRow("created_at", "canonical_format", "content_json", "parent_message_id")
                .copy(change.payload(), "route_json", "token_estimate", "metadata_json")
                .set("role", role);
        change.table("messages").insert(change.text("message_id"), row);
    }

    /** A reply that is tried again starts its draft afresh. */
    static void startDraft(Change change) {
        discardDraft(change);
        Row row = change.newRow("created_at", "canonical_format", "parent_message_id", "route_json", "metadata_json")
                .set("status", "streaming")
                .set("updated_at", change.event().timestamp());
        change.table("message_drafts").insert(change.text("message_id"), row);
    }

    static void finishDraft(Change change) {
        addMessage(change, "assistant");
        discardDraft(change);
    }

    static void failDraft(Change change) {
        ProjectedTable drafts = change.table("message_drafts");
        if (drafts.has(change.text("message_id"))) {
            Row row = change.row("error_json", "partial_content_json")
                    .set("status", "error")
                    .set("updated_at", change.event().timestamp());
            drafts.update(change.text("message_id"), row);
        }
    }

    static void addSummary(Change change) {
        Row row = change.newRow("created_at", "type", "range_start_message_id", "range_end_message_id")
                .copy(change.payload(), "content_json", "metadata_json");
        change.table("summaries").insert(change.text("summary_id"), row);
    }

    private static void discardDraft(Change change) {
        ProjectedTable drafts = change.table("message_drafts");
        if (drafts.has(change.text("message_id"))) {
            drafts.delete(change.text("message_id"));
        }
    }
}
