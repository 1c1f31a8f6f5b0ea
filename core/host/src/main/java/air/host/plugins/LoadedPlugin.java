package air.host.plugins;

import air.host.json.Records;
import air.spi.errors.AirException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.slf4j.LoggerFactory;

/** One plugin's code, from the making of its layer until that can be collected. */
final class LoadedPlugin implements AutoCloseable {

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

    private final PluginLayer layer;
    private final LayeredPluginManager manager;
    private final StartedPlugin started;

    /** Starts the plugin and binds its handlers, or leaves nothing of it. */
    LoadedPlugin(Bundle bundle, ModuleLayer shared, List<LoadedPlugin> dependencies, Duration limit) {
        layer = new PluginLayer(
                bundle, shared, dependencies.stream().map(other -> other.layer).toList());
        manager = new LayeredPluginManager(bundle, layer.loader());
        started = new StartedPlugin(
                bundle.manifest(), layer.loader(), layer.moduleNames(), new Handlers(bundle.manifest()), new Records());
        try {
            started.within(limit, "its start", work -> new StartingThread(work, bundle, layer.moduleNames()), () -> {
                manager.start().bind(started.handlers());
                started.handlers().seal();
                return true;
            });
        } catch (AirException e) {
            close();
            throw e;
        }
    }

    StartedPlugin started() {
        return started;
    }

    @Override
    public void close() {
        try (layer) {
            started.within(TIME_TO_STOP, "its stop", () -> {
                manager.stopPlugins();
                return true;
            });
        } catch (AirException | IOException e) {
            LoggerFactory.getLogger(LoadedPlugin.class)
                    .warn(
                            "The plugin {} did not stop cleanly",
                            started.manifest().id(),
                            e);
        }
    }
}
