package air.host.plugins;

import static java.util.Objects.requireNonNull;

import air.host.manifests.Manifest;
import air.spi.capabilities.Capability;
import air.spi.capabilities.InstalledCapability;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A jar or a folder that was found, and whether it can be used.
 *
 * @param bundle null if it cannot be read
 * @param cause why it has failed or is untrusted
 */
public record Installed(
        Path file,
        Source source,
        @Nullable Bundle bundle,
        State state,
        @Nullable String cause) implements InstalledCapability {

    @Override
    public String id() {
        return bundle != null ? bundle.id() : name();
    }

    @Override
    public Optional<String> problem() {
        return Optional.ofNullable(cause);
    }

    @Override
    public Optional<Capability> capability() {
        return manifest().map(Capability.class::cast);
    }

    public Optional<Manifest> manifest() {
        return Optional.ofNullable(bundle).map(Bundle::manifest);
    }

    /** Its file's name, without the ending of a jar. */
    String name() {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(".jar") ? name.substring(0, name.length() - ".jar".length()) : name;
    }

    /** What a sentence can say of it after its name. */
    public String condition() {
        return switch (state) {
            case AVAILABLE -> "is available";
            case DISABLED -> "is disabled; see `air plugin enable " + id() + "`";
            case UNTRUSTED -> "is not trusted: " + cause;
            case FAILED -> "has failed: " + cause;
        };
    }

    /** The error for a use of it while it is not available. */
    public AirException refusal(String prefix) {
        return new AirException(
                switch (state) {
                    case UNTRUSTED -> ErrorKinds.PERMISSION;
                    case FAILED -> ErrorKinds.PLUGIN;
                    case AVAILABLE, DISABLED -> ErrorKinds.USAGE;
                },
                prefix + " " + condition());
    }

    Installed as(State next, @Nullable String why) {
        return new Installed(file, source, bundle, next, why);
    }

    /** Whether it has failed for a reason that installing something else could not mend. */
    boolean isBroken() {
        return state == State.FAILED && !requireNonNull(cause).startsWith(Admission.DEPENDS);
    }
}
