package air.spi;

import org.pf4j.Plugin;

/**
 * The entry class of a plugin, named by {@code entry} in its {@code capability.yaml}. It needs a public constructor
 * without parameters.
 *
 * <p>The host loads a plugin when one of its contributions is first needed. It then calls {@link #start()} and
 * {@link #bind(Bindings)}, once each, and {@link #stop()} when it closes. Handlers may run on several threads at once.
 */
public abstract class AirPlugin extends Plugin {

    /** For subclasses. */
    protected AirPlugin() {}

    /**
     * Binds code to the names that the manifest declares. Binding a name that is not declared, or leaving one unbound,
     * fails the whole plugin.
     */
    public abstract void bind(Bindings bindings);
}
