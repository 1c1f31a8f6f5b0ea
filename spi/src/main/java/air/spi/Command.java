package air.spi;

import org.pf4j.ExtensionPoint;

/**
 * A subcommand of {@code air}. The host makes its options and its help from the manifest.
 *
 * @param <I> the options and arguments
 */
@FunctionalInterface
public interface Command<I> extends ExtensionPoint {

    /**
     * Runs the command and reports through {@link CommandRequest#terminal()}.
     *
     * @return whether the work succeeded, which is exit code 0 or 1
     * @throws air.spi.errors.AirException to end with a message and the exit code of its kind
     */
    boolean run(CommandRequest<I> request) throws Exception;
}
