package air.host.plugins;

import air.host.json.Violation;
import air.host.manifests.Manifest;
import air.host.project.Disk;
import air.spi.JsonBinding;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A plugin whose code is running.
 *
 * @param json binds its records, and goes with it
 */
public record StartedPlugin(Manifest manifest, ClassLoader loader, Handlers handlers, JsonBinding json) {

    /** Something that runs a plugin's code. */
    public interface Entry<T> {
        T enter() throws Throwable;
    }

    /** Runs the plugin's code with its context class loader. Whatever that throws comes out as an {@link AirException}. */
    public <T> T call(Entry<T> code) {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return code.enter();
        } catch (Throwable thrown) {
            throw explain(thrown instanceof UncheckedIOException wrapper ? wrapper.getCause() : thrown);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    private AirException explain(@Nullable Throwable thrown) {
        if (thrown instanceof AirException meant) {
            return meant;
        }
        if (thrown instanceof InterruptedException) {
            return new AirException(ErrorKinds.CANCELLED, "cancelled", thrown);
        }
        // Binding an input to a record wraps it twice.
        Optional<InvalidPathException> badPath = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(3)
                .filter(InvalidPathException.class::isInstance)
                .map(InvalidPathException.class::cast)
                .findFirst();
        if (badPath.isPresent()) {
            return new AirException(
                    ErrorKinds.USAGE,
                    "not a path: " + Violation.abbreviate(badPath.get().getInput()),
                    thrown);
        }
        if (thrown instanceof FileSystemException failure) {
            return new AirException(
                    ErrorKinds.TOOL,
                    Disk.failure("use " + failure.getFile(), failure).getMessage(),
                    failure);
        }
        LoggerFactory.getLogger(StartedPlugin.class).error("The plugin {} failed", manifest.id(), thrown);
        return new AirException(ErrorKinds.PLUGIN, "the plugin " + manifest.id() + " failed: " + thrown, thrown);
    }
}
