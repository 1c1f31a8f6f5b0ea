package air.host.plugins;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Jars as one automatic module. As on a class path, the first that has a file supplies it. */
final class JoinedJars extends ModuleReference {

    private final List<Path> files;

    /** The module bears the name of the first jar, and leaves out the packages that it is {@code given}. */
    JoinedJars(List<JarContent> jars, Predicate<String> given) {
        super(describe(jars, given), jars.get(0).file().toUri());
        this.files = jars.stream().map(JarContent::file).toList();
    }

    @Override
    public ModuleReader open() throws IOException {
        var jars = new ArrayList<JarFile>();
        for (Path file : files) {
            jars.add(JarContent.open(file));
        }
        return new Content(jars);
    }

    private static ModuleDescriptor describe(List<JarContent> jars, Predicate<String> given) {
        Set<String> packages = jars.stream()
                .flatMap(jar -> jar.packages().stream())
                .filter(given.negate())
                .collect(toSet());
        var services = new HashMap<String, Set<String>>();
        for (JarContent jar : jars) {
            jar.services()
                    .forEach((service, providers) -> providers.stream()
                            .filter(provider -> packages.contains(JarContent.packageOf(provider)))
                            .forEach(provider -> services.computeIfAbsent(service, key -> new LinkedHashSet<>())
                                    .add(provider)));
        }
        services.keySet()
                .removeIf(service -> SharedModules.contain(service)
                        || JarContent.packageOf(service).isEmpty()
                        || !JarContent.isLegalPackage(service));
        var module = ModuleDescriptor.newAutomaticModule(jars.get(0).name()).packages(packages);
        services.forEach((service, providers) -> module.provides(service, List.copyOf(providers)));
        return module.build();
    }

    private record Content(List<JarFile> jars) implements ModuleReader {

        @Override
        public Optional<URI> find(String name) throws IOException {
            for (JarFile jar : jars) {
                JarEntry entry = jar.getJarEntry(name);
                if (entry != null) {
                    return Optional.of(address(jar, entry));
                }
            }
            return Optional.empty();
        }

        @Override
        public Optional<InputStream> open(String name) throws IOException {
            for (JarFile jar : jars) {
                JarEntry entry = jar.getJarEntry(name);
                if (entry != null) {
                    return Optional.of(jar.getInputStream(entry));
                }
            }
            return Optional.empty();
        }

        @Override
        public Stream<String> list() {
            return jars.stream()
                    .flatMap(JarFile::versionedStream)
                    .map(JarEntry::getName)
                    .distinct();
        }

        @Override
        public void close() throws IOException {
            for (JarFile jar : jars) {
                jar.close();
            }
        }

        private static URI address(JarFile jar, JarEntry entry) throws IOException {
            try {
                String path = new URI(null, null, "/" + entry.getRealName(), null).toASCIIString();
                return URI.create("jar:" + Path.of(jar.getName()).toUri() + "!" + path);
            } catch (URISyntaxException e) {
                throw new IOException(e);
            }
        }
    }
}
