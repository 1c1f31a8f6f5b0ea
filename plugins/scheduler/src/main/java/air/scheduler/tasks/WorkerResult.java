package air.scheduler.tasks;

import air.engine.api.Check;
import air.spi.verification.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a worker's attempt ended.
 *
 * @param result the {@code output} of its chain
 */
public record WorkerResult(
        String taskId,
        String agentId,
        String agentType,
        Status status,
        String summary,
        List<String> changedFiles,
        List<Check> verification,
        List<String> risks,
        List<JsonNode> followUpTasks,
        List<String> evidenceRefs,
        @Nullable JsonNode result) {

    public enum Status {
        COMPLETED,
        FAILED,
        BLOCKED,
        CANCELLED
    }

    /** What was left unchecked. */
    public static List<String> risksOf(List<Check> checks) {
        return checks.stream()
                .filter(check -> check.status() == Outcome.SKIPPED)
                .map(Check::notes)
                .toList();
    }

    public WorkerResult withChangedFiles(List<String> files) {
        return new WorkerResult(
                taskId,
                agentId,
                agentType,
                status,
                summary,
                files,
                verification,
                risks,
                followUpTasks,
                evidenceRefs,
                result);
    }
}
