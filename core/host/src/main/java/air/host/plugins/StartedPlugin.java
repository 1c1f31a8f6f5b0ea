package air.host.plugins;

import air.host.json.Json;
import air.host.json.Violation;
import air.host.manifests.Manifest;
import air.host.project.Disk;
import air.spi.JsonBinding;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A plugin whose code is running.
 *
 * @param modules the names of its own module and its libraries'
 * @param json binds its records, and goes with it
 */
public record StartedPlugin(
        Manifest manifest, ClassLoader loader, Set<String> modules, Handlers handlers, JsonBinding json) {

    private static final String THROWN_AT = "thrown_at";

    /** Something that runs a plugin's code. */
    public interface Entry<T> {
        T enter() throws Throwable;
    }

    /** Whether an error is that of an exception in a plugin's code, whose stack trace is in the log. */
    public static boolean hasLoggedTrace(AirError error) {
        JsonNode detail = error.detail();
        return detail != null && detail.has(THROWN_AT);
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

    /** As {@link #call}, on a thread that is interrupted and left behind if it takes too long. */
    public <T> T within(Duration limit, String subject, Entry<T> code) {
        return within(limit, subject, Thread::new, code);
    }

    <T> T within(Duration limit, String subject, ThreadFactory threads, Entry<T> code) {
        var work = new FutureTask<>(() -> call(code));
        Thread thread = threads.newThread(work);
        thread.setName("air " + manifest.id());
        thread.setDaemon(true);
        thread.start();
        try {
            return work.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw explain(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw explain(e);
        } catch (TimeoutException e) {
            String place = Stream.of(thread.getStackTrace())
                    .filter(frame -> !String.valueOf(frame.getModuleName()).startsWith("java."))
                    .findFirst()
                    .map(frame -> ", at " + frame)
                    .orElse("");
            throw new AirException(
                    ErrorKinds.TIMEOUT, subject + " timed out after " + limit.toMillis() + " ms" + place);
        } finally {
            work.cancel(true);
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
        String message = "the plugin " + manifest.id() + " failed: " + thrown;
        return new AirException(
                placeOf(thrown)
                        .map(place -> AirError.of(ErrorKinds.PLUGIN, message + ", at " + place)
                                .withDetail(Json.object().put(THROWN_AT, place)))
                        .orElseGet(() -> AirError.of(ErrorKinds.PLUGIN, message)),
                thrown);
    }

    /** The innermost frame in the plugin's jar. */
    private Optional<String> placeOf(@Nullable Throwable thrown) {
        return Stream.ofNullable(thrown)
                .flatMap(failure -> Stream.of(failure.getStackTrace()))
                .filter(frame -> modules.contains(String.valueOf(frame.getModuleName())))
                .findFirst()
                .map(frame -> "%s.%s(%s:%d)"
                        .formatted(
                                frame.getClassName(),
                                frame.getMethodName(),
                                frame.getFileName(),
                                frame.getLineNumber()));
    }
}
