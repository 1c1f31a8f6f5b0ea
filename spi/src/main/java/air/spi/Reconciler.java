package air.spi;

import org.pf4j.ExtensionPoint;

/**
 * Settles an effect that a crash interrupted. Effects outside the log go intent event, effect, outcome event; at
 * start-up the host calls this for each intent whose process died before the outcome.
 *
 * @param <P> the intent's payload
 */
@FunctionalInterface
public interface Reconciler<P> extends ExtensionPoint {

    /**
     * Finishes or undoes the effect, and emits one of the intent's {@code closed_by} events. Until one is stored, this
     * is called again at each start-up, so it must be safe to repeat.
     */
    void reconcile(ReconcileRequest<P> request) throws Exception;
}
