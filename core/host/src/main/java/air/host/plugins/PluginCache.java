package air.host.plugins;

import air.host.json.Json;
import air.host.manifests.Manifest;
import air.host.manifests.ManifestReader;
import air.host.project.Disk;
import air.host.project.Sha256;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Keeps a content-addressed copy of each plugin, and its checked manifest. While a jar is unchanged, finding out what
 * it declares costs one small file.
 */
final class PluginCache {

    static final String JAR = "plugin.jar";
    static final String LIBRARIES = "lib";

    private static final long MAX_UNPACKED_BYTES = 1L << 30;

    private final Path folder;
    private final String readerStamp;

    /** @param readerStamp changes with Air itself, whose rules and shared schemas go into a checked manifest */
    PluginCache(Path folder, String readerStamp) {
        this.folder = folder;
        this.readerStamp = readerStamp;
    }

    PluginJar read(Path jar, PluginJar.Source source) throws IOException {
        String stamp = readerStamp + " " + jar + " " + Disk.stamp(jar);
        Path entryFile = folder.resolve(Integer.toHexString(jar.toString().hashCode()) + ".json");
        JsonNode entry = readEntry(entryFile);
        if (!entry.path("stamp").asText().equals(stamp)
                || !Files.exists(copyOf(entry).resolve(JAR))) {
            entry = unpack(jar).put("stamp", stamp);
            Disk.replace(entryFile, Json.write(entry));
        }
        return new PluginJar(jar, source, copyOf(entry), Manifest.from(entry.path("manifest")));
    }

    private Path copyOf(JsonNode entry) {
        return folder.resolve(entry.path("sha256").asText());
    }

    private static JsonNode readEntry(Path file) throws IOException {
        try {
            return Json.parse(Files.readAllBytes(file));
        } catch (NoSuchFileException | Json.MalformedJson e) {
            return Json.object();
        }
    }

    /** All is read from the copy, so a jar that is replaced meanwhile cannot give a mix of two. */
    private ObjectNode unpack(Path original) throws IOException {
        requireWithinLimit(Files.size(original));
        Path temporary = Disk.makeFolder(Disk.temporaryFor(folder.resolve(JAR)));
        try {
            Path jar = Files.copy(original, temporary.resolve(JAR));
            ObjectNode entry = Json.object().put("sha256", Sha256.of(jar));
            try (var zip = new ZipFile(jar.toFile())) {
                requireWithinLimit(zip.stream().mapToLong(ZipEntry::getSize).sum());
                entry.set("manifest", ManifestReader.read(name -> open(zip, name)));
                extractLibraries(zip, temporary.resolve(LIBRARIES));
            } catch (ZipException e) {
                throw new AirException(ErrorKinds.PLUGIN, "it is not a whole jar: " + e.getMessage(), e);
            }
            Disk.sync(jar);
            Disk.publishFolder(temporary, copyOf(entry));
            return entry;
        } finally {
            Disk.deleteTree(temporary);
        }
    }

    private static void extractLibraries(ZipFile zip, Path target) throws IOException {
        for (ZipEntry entry : Collections.list(zip.entries())) {
            if (entry.getName().matches(LIBRARIES + "/[^/]+\\.jar")) {
                Path library = Disk.makeFolder(target).resolve(entry.getName().substring(LIBRARIES.length() + 1));
                try (InputStream in = zip.getInputStream(entry)) {
                    Files.copy(in, library);
                }
                Disk.sync(library);
            }
        }
    }

    private static Optional<InputStream> open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        return entry == null ? Optional.empty() : Optional.of(zip.getInputStream(entry));
    }

    private static void requireWithinLimit(long bytes) {
        if (bytes > MAX_UNPACKED_BYTES) {
            throw new AirException(ErrorKinds.PLUGIN, "it is larger than the limit of 1 GiB unpacked");
        }
    }
}
