import org.jspecify.annotations.NullMarked;

/** Configures, builds, tests and analyses C++ projects. */
@NullMarked
module air.cpp {
    requires air.spi;
    requires java.xml;
}
