package air.host.registry;

import air.host.events.Update;
import air.host.store.ProjectedTable;
import air.host.store.Row;
import java.util.function.BiConsumer;

/** Projects the session itself, and what is said in it. */
final class Conversation {

    private Conversation() {}

    static Update openSession(Change change) {
        Row row = change.row("project_id", "project_root", "title", "model_provider_id", "model_id", "metadata_json")
                .set("status", "active")
                .set("created_at", change.event().timestamp())
                .set("updated_at", change.event().timestamp());
        return change.insert("sessions", "session_id", row);
    }

    static Update markSession(Change change, String status) {
        Row row =
                new Row().set("status", status).set("updated_at", change.event().timestamp());
        return (stored, tables) -> tables.get("sessions").update(change.text("session_id"), row);
    }

    static Update addMessage(Change change, String role) {
        Row row = change.newRow("created_at", "canonical_format", "content_json", "parent_message_id")
                .copy(change.payload(), "route_json", "token_estimate", "metadata_json")
                .set("role", role);
        return change.insert("messages", "message_id", row);
    }

    /** A reply that is tried again starts its draft afresh. */
    static Update startDraft(Change change) {
        Row row = change.newRow("created_at", "canonical_format", "parent_message_id", "route_json", "metadata_json")
                .set("status", "streaming")
                .set("updated_at", change.event().timestamp());
        return discardDraft(change).then(change.insert("message_drafts", "message_id", row));
    }

    static Update finishDraft(Change change) {
        return addMessage(change, "assistant").then(discardDraft(change));
    }

    static Update failDraft(Change change) {
        Row row = change.row("error_json", "partial_content_json")
                .set("status", "error")
                .set("updated_at", change.event().timestamp());
        return ifDrafted(change, (drafts, id) -> drafts.update(id, row));
    }

    static Update addSummary(Change change) {
        Row row = change.newRow("created_at", "type", "range_start_message_id", "range_end_message_id")
                .copy(change.payload(), "content_json", "metadata_json");
        return change.insert("summaries", "summary_id", row);
    }

    private static Update discardDraft(Change change) {
        return ifDrafted(change, ProjectedTable::delete);
    }

    private static Update ifDrafted(Change change, BiConsumer<ProjectedTable, String> work) {
        String id = change.text("message_id");
        return (stored, tables) -> {
            ProjectedTable drafts = tables.get("message_drafts");
            if (drafts.has(id)) {
                work.accept(drafts, id);
            }
        };
    }
}
