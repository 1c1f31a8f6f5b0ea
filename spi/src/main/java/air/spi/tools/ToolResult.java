package air.spi.tools;

import air.spi.errors.AirError;
import air.spi.errors.AirException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a tool call ended.
 *
 * @param status the outcome
 * @param toolRunId the row in {@code tool_runs}; null if the call never started
 * @param output present exactly when the status is {@code OK}
 * @param error present for every other status
 */
public record ToolResult(
        Status status,
        @Nullable String toolRunId,
        @Nullable JsonNode output,
        @Nullable AirError error) {

    /** The result of a call that failed before it started. */
    public static ToolResult failed(AirError error) {
        return new ToolResult(Status.ERROR, null, null, error);
    }

    /**
     * The output of a call that succeeded.
     *
     * @throws AirException with the call's error otherwise
     */
    public JsonNode orElseThrow() {
        if (error != null) {
            throw new AirException(error, null);
        }
        return Objects.requireNonNull(output);
    }

    /** The outcomes of a call. */
    public enum Status {
        /** The tool ran and gave valid output. */
        OK,
        /** The call was invalid, or the tool failed. */
        ERROR,
        /** The call was not permitted, and nothing ran. */
        DENIED,
        /** The call waits for an approval, whose id is {@code approval_id} in the error's detail. */
        SUSPENDED,
        /** The caller cancelled. */
        CANCELLED
    }
}
