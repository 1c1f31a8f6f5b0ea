package air.spi;

import air.spi.tools.Effects;

/**
 * A call that has not been permitted yet. It offers nothing that has effects.
 *
 * @param <I> the input
 */
public interface PrepareRequest<I> extends Surroundings {
    /** The input, as {@link ToolRequest#input()} will give it. */
    I input();

    /** What the manifest's {@code permissions} give for this input. */
    Effects declaredEffects();
}
