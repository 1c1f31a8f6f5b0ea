package air.engine.api;

/** Watches a run, on the run's own thread. A failure here is logged and changes nothing. */
@FunctionalInterface
public interface RunObserver {

    /** Watches nothing. */
    RunObserver NONE = event -> {};

    /** Takes an event, with its texts at full length. A durable one has been committed. */
    void accept(EngineEvent event);

    /** Whether to be given events of a kind. The run does the same work either way. */
    default boolean wants(EngineEvent.Kind kind) {
        return true;
    }

    /** Whether somebody is there to answer an approval. If so, the run waits a while for the verdict before it suspends. */
    default boolean attends() {
        return false;
    }
}
