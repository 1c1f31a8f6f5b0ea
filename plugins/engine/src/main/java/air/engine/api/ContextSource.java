package air.engine.api;

import org.pf4j.ExtensionPoint;

/** Adds to the system prompt of each step that has {@code context: true}. Sources follow each other by name. */
@FunctionalInterface
public interface ContextSource extends ExtensionPoint {

    /**
     * Gives the text, or an empty one. It is asked once in each segment of a run. Providers cache a prompt while it is the
     * same byte for byte, so put no time in it.
     */
    String text();
}
