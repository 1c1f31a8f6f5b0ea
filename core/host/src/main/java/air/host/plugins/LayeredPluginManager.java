package air.host.plugins;

import air.host.manifests.Manifest;
import air.spi.AirPlugin;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.DefaultPluginManager;
import org.pf4j.Plugin;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginFactory;
import org.pf4j.PluginLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;

/**
 * PF4J, with a manifest for the descriptor and a module layer for the class loader. Each plugin has a manager of its own,
 * so one that hangs or is replaced shares no state with the others.
 */
final class LayeredPluginManager extends DefaultPluginManager {

    private final Bundle bundle;
    private final ClassLoader loader;

    LayeredPluginManager(Bundle bundle, ClassLoader loader) {
        super(bundle.place());
        this.bundle = bundle;
        this.loader = loader;
    }

    AirPlugin start() throws Throwable {
        PluginWrapper wrapper = getPlugin(loadPlugin(bundle.code()));
        if (startPlugin(bundle.id()) != PluginState.STARTED) {
            throw wrapper.getFailedException();
        }
        return (AirPlugin) wrapper.getPlugin();
    }

    /** Dependencies are left out, because admission has checked them. */
    @Override
    protected PluginDescriptorFinder createPluginDescriptorFinder() {
        return new PluginDescriptorFinder() {
            @Override
            public boolean isApplicable(Path path) {
                return true;
            }

            @Override
            public PluginDescriptor find(Path path) {
                Manifest manifest = bundle.manifest();
                return new DefaultPluginDescriptor(
                        manifest.id(), manifest.description(), manifest.entry(), manifest.version(), "*", null, null);
            }
        };
    }

    @Override
    protected PluginLoader createPluginLoader() {
        return new PluginLoader() {
            @Override
            public boolean isApplicable(Path path) {
                return true;
            }

            @Override
            public ClassLoader loadPlugin(Path path, PluginDescriptor descriptor) {
                return loader;
            }
        };
    }

    @Override
    protected PluginFactory createPluginFactory() {
        return LayeredPluginManager::instantiate;
    }

    private static Plugin instantiate(PluginWrapper wrapper) {
        String name = wrapper.getDescriptor().getPluginClass();
        try {
            Class<?> entry = wrapper.getPluginClassLoader().loadClass(name);
            if (!AirPlugin.class.isAssignableFrom(entry)) {
                throw new AirException(ErrorKinds.PLUGIN, "its entry " + name + " does not extend AirPlugin");
            }
            return (AirPlugin) entry.getConstructor().newInstance();
        } catch (InvocationTargetException e) {
            throw new AirException(ErrorKinds.PLUGIN, "the constructor of " + name + " threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new AirException(
                    ErrorKinds.PLUGIN, name + " must be public, with a public constructor without parameters", e);
        }
    }
}
