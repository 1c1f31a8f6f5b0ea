package air.engine.api;

import air.spi.verification.Outcome;
import java.util.List;

/**
 * One part of a run's verification.
 *
 * @param name the verifier or the command
 * @param status how it ended
 * @param evidenceRefs keys in the table {@code evidence_refs}
 * @param notes a sentence or two: what passed, what failed, or why it was skipped and at what risk
 */
public record Check(String name, Outcome status, List<String> evidenceRefs, String notes) {

    /** Copies the list. */
    public Check {
        evidenceRefs = List.copyOf(evidenceRefs);
    }
}
