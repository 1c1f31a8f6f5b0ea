package air.spi;

import air.spi.tools.Effects;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A call that has not been permitted yet. It offers nothing that has effects.
 *
 * @param <I> the input
 */
public interface PrepareRequest<I> extends Surroundings {
    /** The input, as {@link ToolRequest#input()} will give it. */
    I input();

    /** Finds a program on the {@code PATH} that programs are run with. */
    Optional<Path> findProgram(String name);

    /** What the manifest's {@code permissions} give for this input. */
    Effects declaredEffects();
}
