package air.spi.terminal;

import java.util.List;

/** A command's way to its user. Control characters in text are shown escaped. */
public interface Terminal {

    /**
     * Prints the command's result on standard output. Call it once.
     *
     * @param value a record or a list, printed as JSON under {@code --json}
     * @param lines the same for people, printed otherwise
     */
    void result(Object value, List<String> lines);

    /** Prints a line on standard error. */
    void warn(String message);
}
