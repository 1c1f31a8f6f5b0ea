package air.engine.api;

import org.pf4j.ExtensionPoint;

/** Shortens a conversation that is about to outgrow its model's window. The engine prefers any other to Air's own. */
@FunctionalInterface
public interface Compactor extends ExtensionPoint {

    /** Records a summary with {@code summary.created}, whose content is a list of text blocks, and gives its id. */
    String compact(Compaction compaction);
}
