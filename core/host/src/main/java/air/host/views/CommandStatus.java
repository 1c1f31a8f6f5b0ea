package air.host.views;

import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;

/** A command run's status, which is derived from its row and not stored. */
public enum CommandStatus {
    RUNNING,
    OK,
    ERROR,
    CANCELLED,
    UNKNOWN;

    public static CommandStatus of(JsonNode row) {
        boolean hasOutcome = row.has("exit_code") || row.has("error_json");
        if (!row.has("completed_at")) {
            return hasOutcome ? UNKNOWN : RUNNING;
        }
        if (row.path("error_json").path("kind").asText().equals(ErrorKinds.CANCELLED)) {
            return CANCELLED;
        }
        if (!hasOutcome) {
            return UNKNOWN;
        }
        return row.has("error_json") || row.path("exit_code").asDouble() != 0 ? ERROR : OK;
    }
}
