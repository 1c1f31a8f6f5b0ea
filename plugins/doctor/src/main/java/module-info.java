import org.jspecify.annotations.NullMarked;

/** Finds what would keep Air or a plugin from working, and mends what it can. */
@NullMarked
module air.doctor {
    requires air.spi;
}
