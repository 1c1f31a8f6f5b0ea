package air.host.tools;

import air.host.project.Ids;
import air.host.sessions.Session;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** The outcome of a call that has already been started, here or in another process. */
final class RecordedRun {

    private static final Duration POLL = Duration.ofMillis(100);

    private RecordedRun() {}

    /** A run that has no outcome yet counts as interrupted. */
    static Optional<ToolResult> find(Session session, String id) {
        return row(session, id).map(run -> resultOf(id, run));
    }

    /** Waits for as long as the process that runs it lives. */
    static ToolResult await(Call caller, String id) {
        Session session = caller.producer().session();
        while (true) {
            boolean lives = Ids.tokenOf(id)
                    .filter(session.services().leases().living()::contains)
                    .isPresent();
            JsonNode run = row(session, id).orElseThrow();
            if (!lives || !run.path("status").asText().equals("running")) {
                return resultOf(id, run);
            }
            caller.cancellation().throwIfCancelled();
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static Optional<ObjectNode> row(Session session, String id) {
        return session.log().select("SELECT status, output_json, error_json FROM tool_runs WHERE id = ?", id).stream()
                .findFirst();
    }

    private static ToolResult resultOf(String id, JsonNode run) {
        JsonNode error = run.path("error_json");
        return run.path("status").asText().equals("ok")
                ? new ToolResult(ToolResult.Status.OK, id, run.path("output_json"), null)
                : ToolRun.failure(
                        id,
                        AirError.of(
                                        error.path("kind").asText(ErrorKinds.INTERRUPTED),
                                        error.path("message").asText("the process that ran it died"))
                                .withDetail(error.get("detail")));
    }
}
