import org.jspecify.annotations.NullMarked;

/** Tests a plugin in a real host: its own module layer, SQLite files and processes. Use it on the test class path. */
@NullMarked
module air.testkit {
    requires transitive air.spi;
    requires air.host;
    requires jdk.httpserver;

    exports air.testkit;
}
