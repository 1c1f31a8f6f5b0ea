package air.host.plugins;

import static java.util.Objects.requireNonNull;

import air.host.json.Violation;
import air.host.manifests.CommandTemplate;
import air.host.manifests.ManifestReader;
import air.host.project.Disk;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Checks a plugin's jar without running any of it, and lays out what is used of it beside it. */
final class Unpacking {

    static final String JAR = "plugin.jar";
    static final String LIBRARIES = "lib";
    static final String FILES = "files";

    private static final long MAX_BYTES = 1L << 30;

    /** A class file's major version, less this, is the release of Java that it needs. */
    private static final int CLASS_VERSION_OFFSET = 44;

    private final ZipFile zip;
    private final PluginFiles files;
    private final Path folder;

    private Unpacking(ZipFile zip, Path folder) {
        this.zip = zip;
        this.files = new PluginFiles.InJar(zip);
        this.folder = folder;
    }

    /** Gives the manifest. All is read from the copy, so a jar that is replaced meanwhile cannot give a mix of two. */
    static JsonNode unpack(Path original, Path folder) throws IOException {
        requireWithinLimit((double) Files.size(original));
        Path jar = Files.copy(original, folder.resolve(JAR));
        Disk.sync(jar);
        try (var zip = new ZipFile(jar.toFile())) {
            return new Unpacking(zip, folder).unpack();
        } catch (ZipException | EOFException e) {
            throw refusal("it is not a whole jar: " + e.getMessage());
        }
    }

    private JsonNode unpack() throws IOException {
        List<? extends ZipEntry> entries = Collections.list(zip.entries());
        requireWithinLimit(entries.stream().mapToDouble(ZipEntry::getSize).sum());
        entries.forEach(Unpacking::requireInside);
        JsonNode manifest = ManifestReader.read(files);
        if (manifest.has("entry")) {
            checkEntry(manifest.path("entry").asText());
        }
        boolean namesFiles = manifest.has("contributes")
                || manifest.path("programs").toString().contains(CommandTemplate.CAPABILITY_DIR)
                || manifest.path("tools").valueStream().anyMatch(tool -> tool.has("command"));
        for (ZipEntry entry : entries) {
            String name = entry.getName();
            if (name.matches(LIBRARIES + "/[^/]+\\.jar")) {
                extract(entry, folder.resolve(name));
            } else if (namesFiles && !entry.isDirectory() && !name.endsWith(".class")) {
                extract(entry, folder.resolve(FILES).resolve(name));
            }
        }
        return manifest;
    }

    private void checkEntry(String className) throws IOException {
        if (JarContent.packageOf(className).isEmpty()) {
            throw refusal("its entry " + className
                    + " is in the default package, which a module cannot have; give it a package");
        }
        try (var in = new DataInputStream(files.open(className.replace('.', '/') + ".class")
                .orElseThrow(() -> refusal("its entry " + className + " is not in the jar")))) {
            in.skipNBytes(Integer.BYTES + Short.BYTES);
            int needed = in.readUnsignedShort() - CLASS_VERSION_OFFSET;
            int running = Runtime.version().feature();
            if (needed > running) {
                throw refusal(
                        "its class files are for Java %d, and this is Java %d; compile it with --release %d, or set JAVA_HOME"
                                .formatted(needed, running, running));
            }
        }
    }

    /** A jar keeps no modes, so any file may be a script. It gets no more room than its entry has claimed. */
    private void extract(ZipEntry entry, Path target) throws IOException {
        Disk.makeFolder(requireNonNull(target.getParent()));
        try (InputStream in = zip.getInputStream(entry);
                var out = new FileOutputStream(target.toFile())) {
            out.getChannel().transferFrom(Channels.newChannel(in), 0, entry.getSize());
            out.getFD().sync();
        }
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private static void requireInside(ZipEntry entry) {
        String name = entry.getName().replace('\\', '/');
        if (name.startsWith("/") || ("/" + name + "/").contains("/../") || name.contains("\0")) {
            throw refusal("its entry " + Violation.abbreviate(entry.getName()) + " points outside the jar");
        }
    }

    static void requireWithinLimit(double bytes) {
        if (bytes > MAX_BYTES) {
            throw refusal("it is larger than the limit of 1 GiB unpacked");
        }
    }

    private static AirException refusal(String why) {
        return new AirException(ErrorKinds.PLUGIN, why);
    }
}
