package air.spi;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;

/** A file cannot be read as a {@link Document}, because it is neither YAML nor JSON. */
public final class MalformedDocumentException extends AirException {
    private static final long serialVersionUID = 1L;

    /** The first mistake. */
    private final Mistake mistake;

    /** An error of the kind {@code configuration}, whose message is the mistake with its place. */
    public MalformedDocumentException(Mistake mistake) {
        super(ErrorKinds.CONFIGURATION, mistake.toString());
        this.mistake = mistake;
    }

    /** Where reading stopped, and why. */
    public Mistake mistake() {
        return mistake;
    }
}
