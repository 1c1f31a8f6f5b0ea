package air.host.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * What a plugin's jar, or a library in it, brings to a module layer.
 *
 * @param name that of its module
 * @param declared its module, if it has a {@code module-info}
 * @param services for each service, the classes that provide it
 */
record JarContent(
        Path file,
        String name,
        @Nullable ModuleReference declared,
        Set<String> packages,
        Map<String, List<String>> services) {

    private static final String SERVICES = "META-INF/services/";

    /** A plain library gets the name that the module path would give it, so that {@code requires} finds it. */
    static JarContent ofLibrary(Path file, String fallbackName) {
        Optional<ModuleReference> found = find(file);
        return read(file, found, found.map(module -> module.descriptor().name()).orElse(fallbackName));
    }

    static JarContent ofPlugin(Path file, String plainName) {
        return read(file, find(file), plainName);
    }

    static JarFile open(Path file) throws IOException {
        return new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
    }

    /** The default package is the empty string. */
    static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('.')));
    }

    /** Whether a module can have a package of this name. */
    static boolean isLegalPackage(String name) {
        try {
            ModuleDescriptor.newModule("any").packages(Set.of(name));
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Optional<ModuleReference> find(Path file) {
        try {
            return ModuleFinder.of(file).findAll().stream().findFirst();
        } catch (FindException unfitForTheModulePath) {
            return Optional.empty();
        }
    }

    private static JarContent read(Path file, Optional<ModuleReference> found, String plainName) {
        var services = new HashMap<String, List<String>>();
        if (found.isPresent() && !found.get().descriptor().isAutomatic()) {
            ModuleDescriptor descriptor = found.get().descriptor();
            descriptor.provides().forEach(provided -> services.put(provided.service(), provided.providers()));
            return new JarContent(file, descriptor.name(), found.get(), descriptor.packages(), services);
        }
        var packages = new HashSet<String>();
        try (JarFile jar = open(file)) {
            for (JarEntry entry : jar.versionedStream().toList()) {
                String path = entry.getName();
                if (path.endsWith(".class")) {
                    packages.add(
                            packageOf(path.substring(0, path.lastIndexOf('.')).replace('/', '.')));
                } else if (path.startsWith(SERVICES) && !entry.isDirectory()) {
                    services.put(path.substring(SERVICES.length()), providers(jar, entry));
                }
            }
        } catch (IOException e) {
            throw new AirException(
                    ErrorKinds.PLUGIN, "cannot read its " + file.getFileName() + ": " + e.getMessage(), e);
        }
        packages.removeIf(name -> !isLegalPackage(name));
        return new JarContent(file, plainName, null, packages, services);
    }

    private static List<String> providers(JarFile jar, JarEntry entry) throws IOException {
        try (InputStream in = jar.getInputStream(entry)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.replaceFirst("#.*", "").strip())
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }
}
