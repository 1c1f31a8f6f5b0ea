package air.agent.gate;

import air.engine.api.Check;
import air.spi.verification.Outcome;
import java.util.List;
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

    /** With these tests, if there are any, named in its notes. */
    Result naming(String label, List<String> tests) {
        String notes = check.notes() + "; " + label + ": " + Digest.some(tests);
        return tests.isEmpty()
                ? this
                : new Result(new Check(check.name(), check.status(), check.evidenceRefs(), notes), toolRunId);
    }
}
