package air.host.plugins;

import air.host.project.Disk;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Files;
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

    static String message(Bundle bundle, String cause) {
        return "the plugin %s (%s) cannot start: %s".formatted(bundle.id(), bundle.original(), cause);
    }

    static void note(Bundle bundle, @Nullable String cause) {
        write(bundle, fileOf(bundle), cause);
    }

    /** Gives the cause as it was noted. */
    static String noteExit(Bundle bundle, StackTraceElement caller) {
        String cause = ("it called System.exit, at %s. Replace it, or run `air plugin disable %s`;"
                        + " Air tries this jar again only after `air plugin enable %s`")
                .formatted(caller, bundle.id(), bundle.id());
        write(bundle, exitFileOf(bundle), cause);
        note(bundle, cause);
        return cause;
    }

    /** Any other failure costs only the plugin, so its start is tried again. This one would end each command. */
    static void requireNoExit(Bundle bundle) {
        if (Files.exists(exitFileOf(bundle))) {
            throw new AirException(
                    ErrorKinds.PLUGIN, Disk.read(exitFileOf(bundle)).orElse("it called System.exit"));
        }
    }

    static void forgetExit(Installed plugin) {
        Bundle bundle = plugin.bundle();
        if (bundle != null && bundle.isJar() && Files.exists(exitFileOf(bundle))) {
            write(bundle, exitFileOf(bundle), null);
            note(bundle, null);
        }
    }

    /** This is a courtesy, so a home that cannot be written stops nothing. */
    private static void write(Bundle bundle, Path file, @Nullable String cause) {
        try {
            if (cause == null) {
                Disk.deleteTree(file);
            } else {
                Disk.replace(file, cause);
            }
        } catch (AirException e) {
            LoggerFactory.getLogger(StartFailures.class).warn("The start of {} was not noted", bundle.id(), e);
        }
    }

    private static Path exitFileOf(Bundle bundle) {
        return bundle.place().resolve("start-exit");
    }

    private static Path fileOf(Bundle bundle) {
        return bundle.place().resolve("start-failure");
    }
}
