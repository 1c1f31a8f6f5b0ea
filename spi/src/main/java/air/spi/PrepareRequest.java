package air.spi;

import air.spi.tools.Effects;
import java.nio.file.Path;

/**
 * A call that has not been permitted yet. It offers nothing that has effects.
 *
 * @param <I> the input
 */
public interface PrepareRequest<I> {

    /** The input, as {@link ToolRequest#input()} will give it. */
    I input();

    /** See {@link Request#projectRoot()}. */
    Path projectRoot();

    /** See {@link Request#workingRoot()}. */
    Path workingRoot();

    /** See {@link Request#config(Class)}. */
    <T> T config(Class<T> type);

    /** What the manifest's {@code permissions} give for this input. */
    Effects declaredEffects();
}
