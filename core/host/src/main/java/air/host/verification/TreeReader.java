package air.host.verification;

import air.host.json.Json;
import air.host.processes.ProcessService;
import air.host.project.Disk;
import air.host.project.Glob;
import air.host.project.Project;
import air.host.project.Sha256;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Reads trees. A file is hashed again only when the file system says that it may have changed. */
public final class TreeReader {

    /** A file that changed this recently could change again without a new time stamp. */
    private static final long SETTLING_MILLIS = 2000;

    private final Project project;
    private final ProcessService processes;
    private final Supplier<List<String>> ignoredGlobs;
    private final List<String> buildMarkers;

    public TreeReader(
            Project project, ProcessService processes, Supplier<List<String>> ignoredGlobs, List<String> buildMarkers) {
        this.project = project;
        this.processes = processes;
        this.ignoredGlobs = ignoredGlobs;
        this.buildMarkers = buildMarkers;
    }

    public Tree read(Path root, Cancellation cancellation) {
        List<Glob> ignored = ignoredGlobs.get().stream().map(Glob::of).toList();
        Path cacheFile = project.makeLocal("cache").resolve("tree-" + Integer.toHexString(root.hashCode()) + ".json");
        JsonNode known = readCache(cacheFile);
        ObjectNode settled = Json.object();
        var hashes = new TreeMap<String, String>();
        for (Path file : TreeFiles.list(root, processes, buildMarkers, ignored)) {
            cancellation.throwIfCancelled();
            describe(root.resolve(file), known, settled).ifPresent(hash -> hashes.put(file.toString(), hash));
        }
        if (!settled.equals(known)) {
            Disk.replace(cacheFile, Json.write(settled));
        }
        return new Tree(root, hashes);
    }

    private static Optional<String> describe(Path file, JsonNode known, ObjectNode settled) {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (attributes.isSymbolicLink()) {
                return Optional.of("link to " + Files.readSymbolicLink(file));
            }
            if (!attributes.isRegularFile()) {
                return Optional.empty();
            }
            String stamp = Disk.stamp(file);
            String hash = known.has(stamp) ? known.path(stamp).asText() : Sha256.of(file);
            if (attributes.lastModifiedTime().toMillis() < System.currentTimeMillis() - SETTLING_MILLIS) {
                settled.put(stamp, hash);
            }
            return Optional.of(Files.isExecutable(file) ? hash + " executable" : hash);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("unreadable");
        }
    }

    static JsonNode readCache(Path file) {
        try {
            return Json.parse(Files.readAllBytes(file));
        } catch (IOException missingOrDamaged) {
            return Json.object();
        }
    }
}
