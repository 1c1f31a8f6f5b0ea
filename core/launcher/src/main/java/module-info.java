import org.jspecify.annotations.NullMarked;

/** The root of the boot layer, which holds all that plugins may see and nothing of core. */
@NullMarked
module air.launcher {
    requires air.spi;

    // A later layer can only require the JDK's modules that the boot layer has resolved.
    requires java.se;
    requires jdk.unsupported;
}
