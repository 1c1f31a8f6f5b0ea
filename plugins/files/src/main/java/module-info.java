import org.jspecify.annotations.NullMarked;

/** Reads, searches, edits and restores files. */
@NullMarked
module air.files {
    requires air.spi;
}
