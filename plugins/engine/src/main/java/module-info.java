import org.jspecify.annotations.NullMarked;

/** Runs chains of steps. Its API is for the plugins that start runs, serve models, or take part in a run. */
@NullMarked
module air.engine {
    requires transitive air.spi;

    exports air.engine.api;
}
