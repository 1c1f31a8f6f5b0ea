package air.spi.capabilities;

import java.util.Optional;

/** A program that a capability lists under {@code programs}. */
public interface Program {

    /** Its name on the {@code PATH}. */
    String name();

    /** Whether the capability is still useful without it. */
    boolean optional();

    /** The command that installs it, for this machine's package manager if the manifest knows that one. */
    Optional<String> installCommand();
}
