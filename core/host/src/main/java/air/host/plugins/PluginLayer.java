package air.host.plugins;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.JarURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** One plugin's module layer, with its bundled libraries. Its parents are the shared layer and its dependencies'. */
final class PluginLayer implements AutoCloseable {

    private final List<ModuleReader> readers = new CopyOnWriteArrayList<>();
    private final Bundle bundle;
    private final ModuleLayer layer;
    private final ClassLoader loader;

    PluginLayer(Bundle bundle, ModuleLayer shared, List<PluginLayer> dependencies) {
        this.bundle = bundle;
        var parents = new ArrayList<ModuleLayer>();
        dependencies.forEach(dependency -> parents.add(dependency.layer));
        parents.add(shared);
        List<ModuleReference> modules = PluginModules.of(bundle, parents).stream()
                .map(module -> Modules.watched(module, readers::add))
                .toList();
        var configuration = java.lang.module.Configuration.resolve(
                Modules.finder(modules),
                parents.stream().map(ModuleLayer::configuration).toList(),
                ModuleFinder.of(),
                modules.stream().map(module -> module.descriptor().name()).toList());
        var controller = ModuleLayer.defineModulesWithOneLoader(configuration, parents, SharedModules.loader());
        layer = controller.layer();
        layer.modules().forEach(module -> SharedModules.connect(controller, module));
        loader = layer.findLoader(modules.get(0).descriptor().name());
    }

    ClassLoader loader() {
        return loader;
    }

    Set<String> moduleNames() {
        return layer.modules().stream().map(Module::getName).collect(Collectors.toSet());
    }

    /** A loader is only collected once its readers are closed. */
    @Override
    public void close() throws IOException {
        for (ModuleReader reader : readers) {
            reader.close();
        }
        closeCached(bundle.code());
        for (Path library : bundle.libraries()) {
            closeCached(library);
        }
    }

    /** Reading a resource through its URL leaves the jar open in a cache of the JDK, until that entry is closed. */
    private static void closeCached(Path jar) throws IOException {
        ((JarURLConnection) URI.create("jar:" + jar.toUri() + "!/").toURL().openConnection())
                .getJarFile()
                .close();
    }
}
