package air.host.plugins;

import air.host.project.Disk;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.errors.AirException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Why each plugin last failed to start, so that a listing can say so without starting any. */
public final class StartFailures {

    private StartFailures() {}

    /** The plugin, as failed if the same code failed at its latest start. */
    public static Installed applyTo(Installed plugin) {
        Bundle bundle = plugin.bundle();
        return bundle == null || !bundle.isJar() || plugin.state() != State.AVAILABLE
                ? plugin
                : Disk.read(fileOf(bundle))
                        .map(cause -> plugin.as(State.FAILED, "at its latest start, " + cause))
                        .orElse(plugin);
    }

    /** This is a courtesy, so a home that cannot be written stops nothing. */
    static void note(Bundle bundle, @Nullable String cause) {
        try {
            if (cause == null) {
                Disk.deleteTree(fileOf(bundle));
            } else {
                Disk.replace(fileOf(bundle), cause);
            }
        } catch (AirException e) {
            LoggerFactory.getLogger(StartFailures.class).warn("The start of {} was not noted", bundle.id(), e);
        }
    }

    private static Path fileOf(Bundle bundle) {
        return bundle.place().resolve("start-failure");
    }
}
