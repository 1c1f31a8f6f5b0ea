package air.host.plugins;

import static java.util.Objects.requireNonNull;

import air.host.manifests.Manifest;
import air.spi.AirPlugin;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.DefaultPluginManager;
import org.pf4j.Plugin;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginFactory;
import org.pf4j.PluginLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/** PF4J, with manifests for descriptors and module layers for class loaders. It is given one admitted plugin at a time. */
final class LayeredPluginManager extends DefaultPluginManager {

    private final Map<Path, PluginJar> jars = new HashMap<>();
    private final Map<String, PluginLayer> layers = new HashMap<>();
    private final ModuleLayer shared = SharedModules.layer();

    LayeredPluginManager(Path root) {
        super(root);
    }

    /** Loads a plugin whose dependencies are loaded, and returns its class loader. */
    ClassLoader load(PluginJar jar) {
        jars.put(jar.code(), jar);
        return getPluginClassLoader(loadPlugin(jar.code()));
    }

    AirPlugin start(String id) throws Throwable {
        PluginWrapper wrapper = getPlugin(id);
        if (startPlugin(id) != PluginState.STARTED) {
            throw wrapper.getFailedException();
        }
        return (AirPlugin) wrapper.getPlugin();
    }

    void closeLayers() throws IOException {
        for (PluginLayer layer : layers.values()) {
            layer.close();
        }
    }

    @Override
    protected PluginDescriptorFinder createPluginDescriptorFinder() {
        return new PluginDescriptorFinder() {
            @Override
            public boolean isApplicable(Path path) {
                return jars.containsKey(path);
            }

            @Override
            public PluginDescriptor find(Path path) {
                return describe(requireNonNull(jars.get(path)).manifest());
            }
        };
    }

    @Override
    protected PluginLoader createPluginLoader() {
        return new PluginLoader() {
            @Override
            public boolean isApplicable(Path path) {
                return jars.containsKey(path);
            }

            @Override
            public ClassLoader loadPlugin(Path path, PluginDescriptor descriptor) {
                List<PluginLayer> dependencies = descriptor.getDependencies().stream()
                        .map(dependency -> requireNonNull(layers.get(dependency.getPluginId())))
                        .toList();
                var layer = new PluginLayer(requireNonNull(jars.get(path)), shared, dependencies);
                layers.put(descriptor.getPluginId(), layer);
                return layer.loader();
            }
        };
    }

    @Override
    protected PluginFactory createPluginFactory() {
        return LayeredPluginManager::instantiate;
    }

    /** Version ranges are left out, because admission has checked them. */
    private PluginDescriptor describe(Manifest manifest) {
        var descriptor = new DefaultPluginDescriptor(
                manifest.id(), manifest.description(), manifest.entry(), manifest.version(), "*", null, null);
        manifest.dependsOn().keySet().stream()
                .filter(layers::containsKey)
                .forEach(id -> descriptor.addDependency(new PluginDependency(id)));
        return descriptor;
    }

    private static Plugin instantiate(PluginWrapper wrapper) {
        String name = wrapper.getDescriptor().getPluginClass();
        if (JarContent.packageOf(name).isEmpty()) {
            throw new AirException(
                    ErrorKinds.PLUGIN,
                    "its entry " + name + " is in the default package, which a module cannot have; give it a package");
        }
        try {
            Class<?> entry = wrapper.getPluginClassLoader().loadClass(name);
            if (!AirPlugin.class.isAssignableFrom(entry)) {
                throw new AirException(ErrorKinds.PLUGIN, "its entry " + name + " does not extend AirPlugin");
            }
            return (AirPlugin) entry.getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw new AirException(ErrorKinds.PLUGIN, "its entry " + name + " is not in the jar", e);
        } catch (InvocationTargetException e) {
            throw new AirException(ErrorKinds.PLUGIN, "the constructor of " + name + " threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new AirException(ErrorKinds.PLUGIN, name + " needs a public constructor without parameters", e);
        }
    }
}
