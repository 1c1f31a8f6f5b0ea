package air.spi.capabilities;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A program that a capability lists under {@code programs}. */
public interface Program {

    /** Its name on the {@code PATH}. */
    String name();

    /** Whether the capability is still useful without it. */
    boolean optional();

    /** The command that installs it, for this machine's package manager if the manifest knows that one. */
    Optional<String> installCommand();

    /** The command that prints its version; empty if the manifest has none. */
    List<String> check();

    /** The versions that work, as a range such as {@code >=3.20}, if the manifest limits them. */
    Optional<String> versions();

    /** Its package's name for each package manager: {@code apt}, {@code dnf}, {@code pacman}, {@code apk} or {@code brew}. */
    Map<String, String> packages();
}
