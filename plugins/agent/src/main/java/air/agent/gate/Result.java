package air.agent.gate;

import air.engine.api.Check;
import air.spi.verification.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * One part of the gate's finding.
 *
 * @param toolRunId the call whose output has the details, if there is one
 */
record Result(Check check, @Nullable String toolRunId) {

    boolean failed() {
        return check.status() == Outcome.FAILED;
    }
}
