package air.cpp.diagnostics;

import org.jspecify.annotations.Nullable;

/**
 * A position in a file.
 *
 * @param file relative to the project when inside it
 * @param own whether the project's authors wrote the file, unlike a library or build output
 */
public record Place(
        String file, @Nullable Integer line, @Nullable Integer column, boolean own) {}
