package air.host.plugins;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Modules made or changed in memory. */
final class Modules {

    private Modules() {}

    static ModuleFinder finder(List<ModuleReference> modules) {
        return new ModuleFinder() {
            @Override
            public Optional<ModuleReference> find(String name) {
                return modules.stream()
                        .filter(module -> module.descriptor().name().equals(name))
                        .findFirst();
            }

            @Override
            public Set<ModuleReference> findAll() {
                return Set.copyOf(modules);
            }
        };
    }

    /** The same module, which gives each reader that is opened to {@code opened}. */
    static ModuleReference watched(ModuleReference content, Consumer<ModuleReader> opened) {
        return new ModuleReference(content.descriptor(), content.location().orElse(null)) {
            @Override
            public ModuleReader open() throws IOException {
                ModuleReader reader = content.open();
                opened.accept(reader);
                return reader;
            }
        };
    }

    static ModuleReference empty(ModuleDescriptor descriptor) {
        return new ModuleReference(descriptor, null) {
            @Override
            public ModuleReader open() {
                return new NoContent();
            }
        };
    }

    private static final class NoContent implements ModuleReader {

        @Override
        public Optional<URI> find(String name) {
            return Optional.empty();
        }

        @Override
        public Stream<String> list() {
            return Stream.empty();
        }

        @Override
        public void close() {}
    }
}
