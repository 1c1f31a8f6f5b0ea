package air.host.plugins;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import air.host.events.Projector;
import air.host.json.Lazy;
import air.host.json.Records;
import air.host.manifests.Manifest;
import air.host.project.Disk;
import air.host.project.Home;
import air.spi.AirPlugin;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Starts each plugin when it is first needed, after its dependencies. A failure to start is remembered. */
public final class PluginRuntime implements AutoCloseable {

    private static final int MOST_CAUSES = 8;

    private final Catalog catalog;
    private final Lazy<LayeredPluginManager> manager;
    private final Map<String, StartedPlugin> started = new ConcurrentHashMap<>();
    private final Deque<StartedPlugin> newestFirst = new ArrayDeque<>();
    private final Map<String, AirException> failures = new HashMap<>();

    public PluginRuntime(Catalog catalog, Home home) {
        this.catalog = catalog;
        this.manager = Lazy.of(() -> new LayeredPluginManager(home.cache().resolve("plugins")));
    }

    public StartedPlugin start(String id) {
        StartedPlugin plugin = started.get(id);
        return plugin != null ? plugin : startOnce(catalog.plugin(id));
    }

    public Set<String> startedIds() {
        return Set.copyOf(started.keySet());
    }

    /** A projector for each plugin that has tables. */
    public List<Projector> projectors() {
        return catalog.available().stream()
                .filter(jar -> !jar.manifest().tables().isEmpty())
                .<Projector>map(jar -> new PluginProjector(jar.manifest(), () -> start(jar.id())))
                .toList();
    }

    @Override
    public synchronized void close() {
        newestFirst.forEach(this::stop);
        newestFirst.clear();
        started.clear();
        manager.made().ifPresent(loaded -> {
            try {
                loaded.closeLayers();
            } catch (IOException e) {
                throw Disk.failure("close the plugins' jars", e);
            }
        });
    }

    private synchronized StartedPlugin startOnce(PluginJar jar) {
        if (!started.containsKey(jar.id()) && !failures.containsKey(jar.id())) {
            try {
                StartedPlugin plugin = launch(jar);
                newestFirst.push(plugin);
                started.put(jar.id(), plugin);
            } catch (RuntimeException | LinkageError e) {
                LoggerFactory.getLogger(PluginRuntime.class).error("The plugin {} cannot start", jar.id(), e);
                String cause = withCauses(e).replace("the plugin " + jar.id() + " failed: ", "");
                String message = "the plugin %s (%s) cannot start: %s".formatted(jar.id(), jar.original(), cause);
                failures.put(jar.id(), new AirException(ErrorKinds.PLUGIN, message, e));
            }
        }
        AirException failure = failures.get(jar.id());
        if (failure != null) {
            throw new AirException(failure.error(), failure.getCause());
        }
        return requireNonNull(started.get(jar.id()));
    }

    /** The module system and class initialisers keep what went wrong in a cause. */
    private static String withCauses(Throwable failure) {
        String text = "";
        for (Throwable link : Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .toList()) {
            String message = requireNonNullElse(link.getMessage(), "");
            if (!text.contains(message)) {
                text = text.isEmpty() ? message : text + ": " + message;
            }
        }
        return text.isEmpty() ? failure.toString() : text;
    }

    private StartedPlugin launch(PluginJar jar) {
        Manifest manifest = jar.manifest();
        manifest.dependsOn().keySet().stream()
                .filter(id -> catalog.plugin(id).manifest().entry() != null)
                .forEach(this::start);
        var plugin = new StartedPlugin(manifest, manager.get().load(jar), new Handlers(manifest), new Records());
        AirPlugin entry = plugin.call(() -> manager.get().start(jar.id()));
        try {
            return plugin.call(() -> {
                entry.bind(plugin.handlers());
                plugin.handlers().seal();
                return plugin;
            });
        } catch (AirException e) {
            stop(plugin);
            throw e;
        }
    }

    private void stop(StartedPlugin plugin) {
        try {
            plugin.call(() -> manager.get().stopPlugin(plugin.manifest().id()));
        } catch (AirException e) {
            LoggerFactory.getLogger(PluginRuntime.class).warn("A plugin did not stop cleanly", e);
        }
    }
}
