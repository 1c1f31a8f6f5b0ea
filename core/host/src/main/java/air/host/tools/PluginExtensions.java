package air.host.tools;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import air.host.plugins.Bundle;
import air.host.plugins.StartedPlugin;
import air.spi.Extensions;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pf4j.ExtensionPoint;

/** The extensions that one request has asked for. Each has a request of its own, which ends with that one. */
final class PluginExtensions implements Extensions, AutoCloseable {

    private final ToolRunner runner;
    private final Call caller;
    private final Map<List<String>, Object> made = new HashMap<>();
    private final Deque<Runnable> closers = new ArrayDeque<>();

    PluginExtensions(ToolRunner runner, Call caller) {
        this.runner = runner;
        this.caller = caller;
    }

    @Override
    public List<String> names(Class<? extends ExtensionPoint> point) {
        return runner.services().catalog().available().stream()
                .flatMap(bundle -> namesIn(bundle, point).stream())
                .sorted()
                .toList();
    }

    @Override
    public synchronized <T extends ExtensionPoint> T get(Class<T> point, String name) {
        return point.cast(made.computeIfAbsent(List.of(point.getName(), name), key -> make(point, name)));
    }

    @Override
    public synchronized void close() {
        closers.forEach(Runnable::run);
        closers.clear();
    }

    private Object make(Class<?> point, String name) {
        String id = runner.services().catalog().available().stream()
                .filter(bundle -> namesIn(bundle, point).contains(name))
                .findFirst()
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE,
                        "no available plugin has the " + point.getSimpleName() + " " + name
                                + "; see `air plugin list`"))
                .id();
        closers.push(runner.services().plugins().use(id)::close);
        StartedPlugin plugin = runner.services().plugins().start(id);
        var request = new Powerless(runner, plugin, Powerless.handOver(caller, plugin));
        closers.push(request::close);
        Object extension = plugin.call(() -> point.cast(
                requireNonNull(plugin.handlers().extensionOf(point, name).apply(request))));
        return Proxy.newProxyInstance(
                point.getClassLoader(),
                new Class<?>[] {point},
                (proxy, method, arguments) -> plugin.call(() -> {
                    try {
                        return method.invoke(extension, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNullElse(e.getCause(), e);
                    }
                }));
    }

    private static List<String> namesIn(Bundle bundle, Class<?> point) {
        return bundle.manifest().extensions().getOrDefault(point.getName(), List.of());
    }
}
