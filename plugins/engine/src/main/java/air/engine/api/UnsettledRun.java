package air.engine.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An earlier run of the conversation that failed or was cancelled, with no completed one since. Only the engine implements this. */
public interface UnsettledRun {

    /** Its id. */
    String requestId();

    /** What it was started with. */
    JsonNode input();

    /** The files that it had changed when it ended. */
    List<String> changedFiles();

    /** As {@link RunContext#verificationRuns}. */
    List<String> verificationRuns();

    /** How it was last checked. */
    List<Check> verification();

    /** What the asking step had kept in it; empty if that never ran. */
    JsonNode memory();
}
