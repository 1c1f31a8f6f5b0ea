package air.host.manifests;

/**
 * Something wrong with a manifest, or with a schema file beside it.
 *
 * @param line counted from 1, as is the column
 */
public record Mistake(String file, int line, int column, String message) {

    public Mistake in(String otherFile) {
        return new Mistake(otherFile, line, column, message);
    }

    /** As compilers write it, so that terminals and editors make it a link. */
    @Override
    public String toString() {
        return file + ":" + line + ":" + column + ": " + message;
    }
}
