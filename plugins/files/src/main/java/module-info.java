import org.jspecify.annotations.NullMarked;

/** Reads, searches, edits and restores files. */
@NullMarked
module air.files {
    requires air.spi;
    requires io.github.javadiffutils;
    requires re2j;
}
