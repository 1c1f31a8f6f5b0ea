package air.host.plugins;

import air.host.manifests.ManifestReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The files of a jar or a folder, where its author keeps it. */
sealed interface PluginFiles extends ManifestReader.Folder, AutoCloseable {

    static PluginFiles of(Path path) throws IOException {
        return Files.isDirectory(path) ? new InFolder(path) : new InJar(new ZipFile(path.toFile()));
    }

    @Override
    default void close() throws IOException {}

    record InFolder(Path folder) implements PluginFiles {

        @Override
        public Optional<InputStream> open(String name) throws IOException {
            Path file = folder.resolve(name).normalize();
            return file.startsWith(folder.normalize()) && Files.isRegularFile(file)
                    ? Optional.of(Files.newInputStream(file))
                    : Optional.empty();
        }

        @Override
        public boolean hasFolder(String name) {
            Path file = folder.resolve(name).normalize();
            return file.startsWith(folder.normalize()) && Files.isDirectory(file);
        }
    }

    record InJar(ZipFile jar) implements PluginFiles {

        @Override
        public Optional<InputStream> open(String name) throws IOException {
            ZipEntry entry = jar.getEntry(name);
            return entry == null ? Optional.empty() : Optional.of(jar.getInputStream(entry));
        }

        @Override
        public boolean hasFolder(String name) {
            return name.isEmpty()
                    || jar.stream().anyMatch(entry -> entry.getName().startsWith(name + "/"));
        }

        @Override
        public void close() throws IOException {
            jar.close();
        }
    }
}
