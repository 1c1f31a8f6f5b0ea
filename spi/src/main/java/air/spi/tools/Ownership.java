package air.spi.tools;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Tells this user's records from those that came with a cloned project, which can bring any {@code .air/} folder. Mark
 * what you keep there with {@link #ownId()}, and act only on what bears a trusted mark.
 */
public interface Ownership {
    /** The random id of the user's Air home. */
    String ownId();

    /** Whether an id is the user's own, or one that they have accepted with {@code air trust}. */
    boolean isTrusted(String id);

    /** The trusted copy of a file or folder under {@code .air/shared}, if the user has trusted it as it is now. */
    Optional<Path> copyOf(Path part);
}
