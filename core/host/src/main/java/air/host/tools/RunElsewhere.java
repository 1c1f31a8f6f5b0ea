package air.host.tools;

import air.host.project.Ids;
import air.host.sessions.Session;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** The outcome of an approved call that another process took up first. */
final class RunElsewhere {
    private static final Duration POLL = Duration.ofMillis(100);

    private RunElsewhere() {}

    static ToolResult await(Call caller, Optional<String> toolRunId) {
        String id = toolRunId.orElseThrow(() -> new AirException(
                ErrorKinds.PERMISSION, "another process found that the approval no longer holds; see `air approvals`"));
        Session session = caller.producer().session();
        while (true) {
            boolean lives = Ids.tokenOf(id)
                    .filter(session.services().leases().living()::contains)
                    .isPresent();
            JsonNode run = session.log()
                    .select("SELECT status, output_json, error_json FROM tool_runs WHERE id = ?", id)
                    .get(0);
            if (run.path("status").asText().equals("ok")) {
                return new ToolResult(ToolResult.Status.OK, id, run.path("output_json"), null);
            }
            JsonNode error = run.path("error_json");
            if (!error.isMissingNode() || !lives) {
                return ToolRun.failure(
                        id,
                        AirError.of(
                                error.path("kind").asText(ErrorKinds.INTERRUPTED),
                                error.path("message").asText("the process that ran it died")));
            }
            caller.cancellation().throwIfCancelled();
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
