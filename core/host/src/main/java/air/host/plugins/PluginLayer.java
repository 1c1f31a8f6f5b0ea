package air.host.plugins;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One plugin's module layer, with its bundled libraries. Its parents are the shared layer and its dependencies'. */
final class PluginLayer implements AutoCloseable {

    private final List<ModuleReader> readers = new CopyOnWriteArrayList<>();
    private final ModuleLayer layer;
    private final ClassLoader loader;

    PluginLayer(PluginJar jar, ModuleLayer shared, List<PluginLayer> dependencies) {
        var parents = new ArrayList<ModuleLayer>();
        dependencies.forEach(dependency -> parents.add(dependency.layer));
        parents.add(shared);
        ModuleReference main = read(jar.code(), "air.plugin._" + jar.id().replace('-', '_'));
        var modules = new ArrayList<>(List.of(main));
        for (Path library : jar.libraries()) {
            ModuleReference module = read(library, null);
            String name = module.descriptor().name();
            if (!SharedModules.contain(name)
                    && !module.descriptor().packages().isEmpty()
                    && !name.startsWith("java.")) {
                modules.add(module);
            }
        }
        var configuration = java.lang.module.Configuration.resolve(
                Modules.finder(modules),
                parents.stream().map(ModuleLayer::configuration).toList(),
                ModuleFinder.of(),
                modules.stream().map(module -> module.descriptor().name()).toList());
        var controller = ModuleLayer.defineModulesWithOneLoader(configuration, parents, SharedModules.loader());
        layer = controller.layer();
        layer.modules().forEach(module -> SharedModules.connect(controller, module));
        loader = layer.findLoader(main.descriptor().name());
    }

    ClassLoader loader() {
        return loader;
    }

    /** A loader is only collected once its readers are closed. */
    @Override
    public void close() throws IOException {
        for (ModuleReader reader : readers) {
            reader.close();
        }
    }

    /** A jar without {@code module-info} becomes an automatic module, less any copy of the shared packages. */
    private ModuleReference read(Path jar, @Nullable String automaticName) {
        ModuleReference found = ModuleFinder.of(jar).findAll().iterator().next();
        ModuleDescriptor descriptor = found.descriptor();
        if (descriptor.isAutomatic()) {
            var builder = ModuleDescriptor.newAutomaticModule(requireNonNullElse(automaticName, descriptor.name()))
                    .packages(descriptor.packages().stream()
                            .filter(name -> !SharedModules.contain(name))
                            .collect(toSet()));
            descriptor.provides().stream()
                    .filter(service -> !SharedModules.contain(service.service()))
                    .forEach(builder::provides);
            descriptor = builder.build();
        }
        return Modules.describedAs(descriptor, found, readers::add);
    }
}
