package air.host.registry;

import air.host.events.Update;
import air.host.json.Errors;
import air.host.store.Row;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;

/** Projects what starts and then ends once: workers, tool calls and programs. */
final class Runs {

    private Runs() {}

    static Update startAgent(Change change) {
        Row row = change.newRow("started_at", "agent_type", "task_id", "pid", "model_provider_id", "model_id")
                .copy(change.payload(), "workspace_id", "metadata_json")
                .set("status", "running");
        return change.insert("agents", "agent_id", row);
    }

    static Update finishAgent(Change change, String status, String reasonPointer) {
        Row outcome = change.row("worker_result_ref", "error_json")
                .set("status", status)
                .set("status_reason", change.payload().at(reasonPointer));
        return change.finish("agents", "agent_id", outcome);
    }

    static Update startTool(Change change) {
        Row row = change.newRow("started_at", "tool_name", "task_id", "agent_id", "origin_message_id")
                .copy(change.payload(), "input_json", "metadata_json")
                .set("status", "running");
        return change.insert("tool_runs", "tool_run_id", row);
    }

    static Update finishTool(Change change, String status) {
        Row outcome = outcome(change)
                .copy(change.payload(), "output_json", "artifact_ids_json", "evidence_refs_json")
                .set("status", status);
        return change.finish("tool_runs", "tool_run_id", outcome);
    }

    static Update cancelTool(Change change) {
        JsonNode error = Errors.toJson(AirError.of(ErrorKinds.CANCELLED, change.text("reason")));
        return change.finish(
                "tool_runs", "tool_run_id", new Row().set("status", "cancelled").set("error_json", error));
    }

    static Update startCommand(Change change) {
        Row row = change.newRow("started_at", "command", "cwd", "task_id", "agent_id", "origin_message_id")
                .copy(change.payload(), "tool_run_id", "metadata_json");
        return change.insert("command_runs", "command_run_id", row);
    }

    static Update finishCommand(Change change) {
        Row outcome = outcome(change)
                .copy(change.payload(), "exit_code", "stdout_artifact_id", "stderr_artifact_id", "combined_artifact_id")
                .copy(change.payload(), "diagnostic_ids_json", "parsed_diagnostics_json");
        return change.finish("command_runs", "command_run_id", outcome);
    }

    private static Row outcome(Change change) {
        return change.row("duration_ms", "error_json")
                .set("result_metadata_json", change.payload().path("metadata"));
    }
}
