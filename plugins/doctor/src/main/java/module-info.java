import org.jspecify.annotations.NullMarked;

/** Records checks of the environment, and their fixes. */
@NullMarked
module air.doctor {
    requires air.spi;
}
