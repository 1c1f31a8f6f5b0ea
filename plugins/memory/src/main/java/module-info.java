import org.jspecify.annotations.NullMarked;

/** Records what was learned, and how faults were debugged. */
@NullMarked
module air.memory {
    requires air.spi;
}
