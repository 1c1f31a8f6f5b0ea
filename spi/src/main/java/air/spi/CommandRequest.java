package air.spi;

import air.spi.terminal.Terminal;
import java.util.Optional;

/**
 * One invocation of a command.
 *
 * @param <I> the options and arguments
 */
public interface CommandRequest<I> extends Request {

    /** The options and arguments, checked against the command's {@code input_schema}. */
    I input();

    /** The way to the user. {@code System.out} leads to the log instead. */
    Terminal terminal();

    /** The session that the user named with {@code --session}, if they did. */
    Optional<String> chosenSession();
}
