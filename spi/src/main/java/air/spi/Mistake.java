package air.spi;

import java.io.Serializable;

/**
 * Something wrong in a file that a person wrote, such as a manifest or a {@link Document}.
 *
 * @param file the file's name, fit to be shown
 * @param line counted from 1
 * @param column counted from 1
 * @param message what is wrong, perhaps with a suggestion
 */
public record Mistake(String file, int line, int column, String message) implements Serializable {

    /** As compilers write it, so that terminals and editors make it a link. */
    @Override
    public String toString() {
        return file + ":" + line + ":" + column + ": " + message;
    }
}
