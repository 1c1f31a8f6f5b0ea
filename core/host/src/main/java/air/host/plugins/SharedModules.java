package air.host.plugins;

import air.spi.AirPlugin;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.util.List;

/**
 * The modules that host and plugins have in common: the SPI and what it exposes. Under the launcher they are in the
 * boot layer. Under a test runner they are on the class path, and empty modules of the same names stand in for them, so
 * that a plugin's {@code requires} still resolve and it still sees nothing else.
 */
final class SharedModules {

    private static final List<String> NAMES = List.of(
            "air.spi",
            "com.fasterxml.jackson.annotation",
            "com.fasterxml.jackson.core",
            "com.fasterxml.jackson.databind",
            "com.github.zafarkhaja.semver",
            "org.jspecify",
            "org.pf4j",
            "org.slf4j");

    private static final Module SPI = AirPlugin.class.getModule();

    private SharedModules() {}

    /** Whether a package or a class always comes from the host, even if a plugin bundles a copy. */
    static boolean contain(String name) {
        return NAMES.stream().anyMatch(shared -> name.equals(shared) || name.startsWith(shared + "."));
    }

    static ModuleLayer layer() {
        if (SPI.isNamed()) {
            return SPI.getLayer();
        }
        List<ModuleReference> standIns = NAMES.stream()
                .map(name -> Modules.empty(ModuleDescriptor.newModule(name).build()))
                .toList();
        ModuleLayer boot = ModuleLayer.boot();
        var configuration = boot.configuration().resolve(Modules.finder(standIns), ModuleFinder.of(), NAMES);
        return boot.defineModulesWithOneLoader(configuration, null);
    }

    static ClassLoader loader() {
        return SPI.isNamed() ? SPI.getClassLoader() : new SharedClassPath();
    }

    /** Lets a plugin's module use the shared classes, and lets the host make its entry and Jackson bind its records. */
    static void connect(ModuleLayer.Controller controller, Module module) {
        controller.addReads(module, SPI);
        for (String name : module.getPackages()) {
            controller.addOpens(module, name, JsonNode.class.getModule());
            controller.addOpens(module, name, SharedModules.class.getModule());
        }
    }

    private static final class SharedClassPath extends ClassLoader {

        SharedClassPath() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return contain(name) ? SPI.getClassLoader().loadClass(name) : super.findClass(name);
        }
    }
}
