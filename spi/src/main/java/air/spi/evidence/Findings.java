package air.spi.evidence;

import java.util.List;

/** Records what a handler found, as {@code diagnostic.created} and {@code evidence.created} events. */
public interface Findings {

    /**
     * Records diagnostics in one transaction.
     *
     * @return the same diagnostics, each with its id and signature
     */
    List<Diagnostic> report(List<Diagnostic> diagnostics);

    /**
     * Records evidence.
     *
     * @return its key in the table {@code evidence_refs}
     */
    String record(Evidence evidence);
}
