package air.spi.capabilities;

import java.nio.file.Path;
import java.util.Optional;

/** A jar or a capability's folder that Air has found. */
public interface InstalledCapability {

    /** The id in its manifest, or its file's name if that cannot be read. */
    String id();

    /** The jar or the folder. */
    Path file();

    /** Where it was found. */
    Source source();

    /** Whether it is in use. */
    State state();

    /** Why it has failed or is untrusted, down to the root cause. */
    Optional<String> problem();

    /** What it declares, unless its manifest cannot be read. */
    Optional<Capability> capability();

    /** The places that are searched, the nearest first. */
    enum Source {
        /** The project's {@code .air/shared}. */
        PROJECT,
        /** The user's {@code AIR_HOME}. */
        HOME,
        /** The distribution. */
        BUILTIN
    }

    /** What has become of it. */
    enum State {
        /** Its declarations count. Its code may still fail to start. */
        AVAILABLE,
        /** The user has switched it off. */
        DISABLED,
        /** It came with the project, and waits for {@code air trust}. */
        UNTRUSTED,
        /** It is broken, or does not fit with the others. */
        FAILED
    }
}
