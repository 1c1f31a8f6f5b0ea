import org.jspecify.annotations.NullMarked;

/** Runs shell commands. */
@NullMarked
module air.shell {
    requires air.spi;
}
