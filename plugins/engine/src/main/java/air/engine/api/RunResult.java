package air.engine.api;

import air.spi.errors.AirError;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** Where a run stands. Only the engine implements this. */
public interface RunResult {

    /** The run's id, which all of its segments share. */
    String requestId();

    /** How its last segment ended. */
    Status status();

    /** The model's last words, or else what the chain printed last. */
    String text();

    /** What the {@code output} of its chain gave, if the run has completed. */
    Optional<JsonNode> output();

    /** The files that differ from the start of the run, less what verification wrote. */
    List<String> changedFiles();

    /** How the result was checked. */
    List<Check> verification();

    /** The approval that a suspended run waits for. */
    Optional<String> approvalId();

    /** Why it failed or was cancelled. */
    Optional<AirError> error();

    /** The tokens of all its model calls, with those of its compactions. */
    Usage usage();

    /** The ends of a segment. */
    enum Status {
        /** The chain reached its end. */
        COMPLETED,
        /** A step failed, and nothing took that up. */
        FAILED,
        /** It waits for an approval. */
        SUSPENDED,
        /** The caller cancelled it, or a later run took over its conversation. */
        CANCELLED
    }
}
