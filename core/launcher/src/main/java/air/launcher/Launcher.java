package air.launcher;

import static java.util.Objects.requireNonNull;

import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Starts core in a layer of its own, beside which the plugins' layers will stand. */
public final class Launcher {
    private static final String CLI = "air.cli";
    private static final int FIRST_JAVA_WITH_NATIVE_ACCESS = 22;

    private Launcher() {}

    /** The start script names the distribution's folder in the property {@code air.install}. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Path install = Path.of(requireNonNull(System.getProperty("air.install"), "start Air with bin/air"));
        ModuleLayer boot = ModuleLayer.boot();
        var configuration = boot.configuration()
                .resolve(ModuleFinder.of(install.resolve("lib/core")), ModuleFinder.of(), Set.of(CLI));
        ModuleLayer.Controller core = ModuleLayer.defineModulesWithOneLoader(
                configuration, List.of(boot), ClassLoader.getSystemClassLoader());
        allowSqliteNativeAccess(core);

        Module cli = core.layer().findModule(CLI).orElseThrow();
        core.addExports(cli, CLI, Launcher.class.getModule());
        Thread.currentThread().setContextClassLoader(cli.getClassLoader());
        Class.forName(cli, CLI + ".Main")
                .getMethod("run", Path.class, List.class)
                .invoke(null, install, List.of(arguments));
    }

    private static void allowSqliteNativeAccess(ModuleLayer.Controller core) throws ReflectiveOperationException {
        if (Runtime.version().feature() >= FIRST_JAVA_WITH_NATIVE_ACCESS) {
            Module sqlite = core.layer().findModule("org.xerial.sqlitejdbc").orElseThrow();
            ModuleLayer.Controller.class
                    .getMethod("enableNativeAccess", Module.class)
                    .invoke(core, sqlite);
        }
    }
}
