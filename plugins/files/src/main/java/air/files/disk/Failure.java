package air.files.disk;

import static java.util.Objects.requireNonNullElse;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A call that cannot be carried out, with a message that lets its caller do better. */
public class Failure extends AirException {
    public Failure(String message) {
        super(ErrorKinds.TOOL, message);
    }

    public Failure(String message, Throwable cause) {
        super(ErrorKinds.TOOL, message, cause);
    }

    /** Java leaves the reason out of the message of its commonest I/O exceptions. */
    public static String reasonOf(Exception cause) {
        if (cause instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file or folder";
        }
        return requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
