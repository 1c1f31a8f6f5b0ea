package air.scan;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One name in the tree.
 *
 * @param file its absolute path, which has the exact bytes
 * @param path its path under the scanned folder, as text
 * @param attributes null if they could not be read
 * @param target what a link says
 */
record Entry(
        Path file,
        String path,
        @Nullable PosixFileAttributes attributes,
        @Nullable Path target,
        @Nullable String error,
        @Nullable String warning) {

    enum Type {
        FILE,
        DIRECTORY,
        SYMLINK,
        SPECIAL,
        UNKNOWN;

        final String word = name().toLowerCase(Locale.ROOT);
    }

    static Entry of(Path file, String path, @Nullable PosixFileAttributes attributes) {
        return new Entry(file, path, attributes, null, null, null);
    }

    Type type() {
        if (attributes == null) {
            return Type.UNKNOWN;
        }
        if (attributes.isRegularFile()) {
            return Type.FILE;
        }
        if (attributes.isDirectory()) {
            return Type.DIRECTORY;
        }
        return attributes.isSymbolicLink() ? Type.SYMLINK : Type.SPECIAL;
    }

    Entry leadingTo(Path linked) {
        return new Entry(file, path, attributes, linked, error, warning);
    }

    Entry warning(String message) {
        return new Entry(file, path, attributes, target, error, message);
    }

    Entry failing(String action, IOException cause) {
        return new Entry(file, path, attributes, target, "cannot " + action + ": " + reason(cause), warning);
    }

    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        return cause instanceof FileSystemException failure
                ? requireNonNullElse(failure.getReason(), "it changed during the scan")
                : String.valueOf(cause.getMessage());
    }
}
