package air.host.plugins;

import air.host.json.Json;
import air.host.manifests.Manifest;
import air.host.manifests.ManifestReader;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Sha256;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;

/**
 * Keeps a content-addressed copy of each jar, and what checking each manifest gave. While the files that went into that
 * are unchanged, finding out what a plugin declares costs one small file.
 */
final class PluginCache {

    /** How long a copy stays after its jar has gone, for the processes that still run from it. */
    private static final Duration AFTERLIFE = Duration.ofDays(7);

    private static final String CHECK = "check.json";

    private final Path folder;

    /** Changes with Air and with Java, whose rules and shared schemas go into a check. */
    private final String readerStamp = ownStamp() + Runtime.version().feature();

    private boolean swept;

    PluginCache(Home home) {
        this.folder = home.cache().resolve("plugins");
    }

    /**
     * Reads a jar or a folder, or throws what is wrong with it.
     *
     * @param content the original, or its trusted copy
     */
    Bundle read(Path original, Source source, Path content) throws IOException {
        Path entryFile = folder.resolve(Integer.toHexString(content.toString().hashCode()) + ".json");
        JsonNode entry = readEntry(entryFile);
        if (!isCurrent(entry, content)) {
            entry = check(content);
            Disk.replace(entryFile, Json.write(entry));
            sweep();
        }
        if (entry.has("problem")) {
            throw new AirException(ErrorKinds.PLUGIN, entry.path("problem").asText());
        }
        boolean isJar = entry.has("sha256");
        return new Bundle(
                original,
                source,
                isJar ? copyOf(entry) : content,
                isJar,
                entry.path(isJar ? "sha256" : "stamp").asText(),
                Manifest.from(entry.path("manifest")));
    }

    private boolean isCurrent(JsonNode entry, Path content) throws IOException {
        String stamp = readerStamp + content;
        for (JsonNode name : entry.path("read")) {
            stamp += stampOf(content.resolve(name.asText()));
        }
        return entry.path("stamp").asText().equals(stamp) && (!entry.has("sha256") || Files.exists(copyOf(entry)));
    }

    /** A fault of the plugin is kept like a manifest. A fault of the machine is thrown, since it may pass. */
    private ObjectNode check(Path content) throws IOException {
        ObjectNode entry = Json.object().put("content", content.toString()).put("stamp", readerStamp + content);
        Disk.makeFolder(folder);
        try {
            return Files.isDirectory(content) ? checkFolder(content, entry) : checkJar(content, entry);
        } catch (AirException e) {
            if (e.error().kind().equals(ErrorKinds.ENVIRONMENT)) {
                throw e;
            }
            return entry.put("problem", e.getMessage());
        }
    }

    private static ObjectNode checkFolder(Path content, ObjectNode entry) throws IOException {
        JsonNode manifest = ManifestReader.read(name -> {
            noteRead(entry, content, name);
            return new PluginFiles.InFolder(content).open(name);
        });
        if (manifest.has("entry")) {
            throw new AirException(ErrorKinds.PLUGIN, "it names an entry class, so it must be packed as a jar");
        }
        return entry.set("manifest", manifest);
    }

    private ObjectNode checkJar(Path jar, ObjectNode entry) throws IOException {
        if (!Files.isRegularFile(noteRead(entry, jar, ""))) {
            throw new AirException(
                    ErrorKinds.PLUGIN, Files.exists(jar) ? "it is not a regular file" : "it is a link to nothing");
        }
        Unpacking.requireWithinLimit((double) Files.size(jar));
        JsonNode known = readEntry(folder.resolve(Sha256.of(jar)).resolve(CHECK));
        return entry.setAll(known.path("reader").asText().equals(readerStamp) ? (ObjectNode) known : unpack(jar));
    }

    /** The result stays with the copy, for a jar that is moved or written again with the same bytes. */
    private ObjectNode unpack(Path jar) throws IOException {
        Path temporary = Disk.makeFolder(Disk.temporaryFor(folder.resolve(Unpacking.JAR)));
        try {
            ObjectNode check = Json.object().put("reader", readerStamp);
            check.set("manifest", Unpacking.unpack(jar, temporary));
            check.put("sha256", Sha256.of(temporary.resolve(Unpacking.JAR)));
            Disk.publishFolder(temporary, copyOf(check));
            Disk.replace(copyOf(check).resolve(CHECK), Json.write(check));
            return check;
        } finally {
            Disk.deleteTree(temporary);
        }
    }

    /** A file is stamped before it is read, so that a change meanwhile is noticed next time. */
    private static Path noteRead(ObjectNode entry, Path content, String name) throws IOException {
        Path file = content.resolve(name);
        entry.withArrayProperty("read").add(name);
        entry.put("stamp", entry.path("stamp").asText() + stampOf(file));
        return file;
    }

    /** Drops the entries of files that have gone, and the copies that no entry has named for a while. */
    private void sweep() throws IOException {
        if (swept) {
            return;
        }
        swept = true;
        Instant now = Instant.now();
        List<Path> files = Disk.list(folder);
        var named = new HashSet<Path>();
        for (Path file :
                files.stream().filter(file -> file.toString().endsWith(".json")).toList()) {
            JsonNode entry = readEntry(file);
            if (Files.exists(Path.of(entry.path("content").asText()), LinkOption.NOFOLLOW_LINKS)) {
                named.addAll(List.of(file, copyOf(entry)));
            } else {
                Files.deleteIfExists(file);
            }
        }
        for (Path file : files) {
            if (!named.contains(file) && !Disk.isTemporary(file) && Files.isDirectory(file)) {
                Path mark = file.resolve("unused");
                Disk.mark(mark);
                // Zero means that another process, which uses the copy, has just taken the mark away.
                long since = mark.toFile().lastModified();
                if (since != 0 && since < now.minus(AFTERLIFE).toEpochMilli()) {
                    Path doomed = Disk.temporaryFor(file);
                    if (file.toFile().renameTo(doomed.toFile())) {
                        Disk.deleteTree(doomed);
                    }
                }
            } else if (Files.isDirectory(file)) {
                Files.deleteIfExists(file.resolve("unused"));
            }
        }
    }

    private Path copyOf(JsonNode entry) {
        return folder.resolve(entry.path("sha256").asText("none"));
    }

    private static String stampOf(Path file) throws IOException {
        try {
            return Disk.stamp(file);
        } catch (NoSuchFileException e) {
            return "[]";
        }
    }

    private static JsonNode readEntry(Path file) throws IOException {
        try {
            return Json.parse(Files.readAllBytes(file));
        } catch (NoSuchFileException | Json.MalformedJson e) {
            return Json.object();
        }
    }

    private static String ownStamp() {
        URL code = PluginCache.class.getProtectionDomain().getCodeSource().getLocation();
        try {
            return Disk.stamp(Path.of(code.toURI()));
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot read Air's own code at " + code, e);
        }
    }
}
