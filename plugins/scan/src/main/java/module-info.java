import org.jspecify.annotations.NullMarked;

/** Lists the whole tree of a project. */
@NullMarked
module air.scan {
    requires air.spi;
}
