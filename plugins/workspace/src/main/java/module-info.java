import org.jspecify.annotations.NullMarked;

/** Keeps track of the workers' own copies of the project. */
@NullMarked
module air.workspace {
    requires air.spi;
}
