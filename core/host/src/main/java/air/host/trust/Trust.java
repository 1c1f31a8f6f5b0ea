package air.host.trust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import air.host.json.Json;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import air.host.project.Sha256;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Ownership;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Whether the user has accepted what came with a project. The record lives in the home, with a copy of the files as they
 * were accepted. It holds for each file, jar or capability while that is the same.
 */
public record Trust(Home home, Project project) implements Ownership {
    /** What can run code or loosen permissions. A cloned repository can bring the local configuration too. */
    private static final List<String> GOVERNED = List.of(
            "shared/permissions.yaml",
            "shared/config.yaml",
            "local/config.yaml",
            "shared/plugins",
            "shared/capabilities",
            "shared/chains",
            "shared/skills");

    /**
     * What there is to trust, or what was trusted.
     *
     * @param files the SHA-256 of each file, by its path in the project
     * @param homes the ids of the other homes that have left sessions or backups here
     */
    public record Survey(SortedMap<String, String> files, List<String> homes) {
        public boolean isEmpty() {
            return files.isEmpty() && homes.isEmpty();
        }

        public boolean covers(Survey present) {
            return files.equals(present.files()) && homes.containsAll(present.homes());
        }

        private String digest() {
            return Sha256.of(files.toString().getBytes(UTF_8));
        }
    }

    public Survey survey() {
        List<String> homes =
                project.homeIds().stream().filter(id -> !id.equals(home.id())).toList();
        var files = new TreeMap<String, String>();
        GOVERNED.forEach(name -> files.putAll(hashFiles(project.shared().resolveSibling(name), Json.object())));
        return new Survey(files, homes);
    }

    /** What the user accepted last, whether or not it has changed since. */
    public Optional<Survey> accepted() {
        return Disk.readDocument(recordFile()).map(Trust::surveyOf);
    }

    @Override
    public String ownId() {
        return home.id();
    }

    @Override
    public boolean isTrusted(String id) {
        return id.equals(home.id())
                || accepted().filter(survey -> survey.homes().contains(id)).isPresent();
    }

    /** The trusted copy of one of the project's files or folders, unless anything in it has changed since. */
    @Override
    public Optional<Path> copyOf(Path part) {
        JsonNode record = Disk.readDocument(recordFile()).orElseGet(Json::object);
        Survey accepted = surveyOf(record);
        SortedMap<String, String> trusted = within(accepted.files(), part);
        return trusted.isEmpty() || !trusted.equals(hashFiles(part, record.path("stamps")))
                ? Optional.empty()
                : Optional.of(folder().resolve(accepted.digest())
                                .resolve(project.root().relativize(part)))
                        .filter(Files::exists);
    }

    /** Whether some earlier state of a file or a folder was trusted. */
    public boolean wasAccepted(Path part) {
        return accepted()
                .filter(survey -> !within(survey.files(), part).isEmpty())
                .isPresent();
    }

    /** Records exactly what was shown. */
    public void accept(Survey shown) {
        Path copy = Disk.makeFolder(folder()).resolve(shown.digest());
        Path temporary = Disk.makeFolder(Disk.temporaryFor(copy));
        ObjectNode json = Json.object().put("project_root", project.root().toString());
        ObjectNode stamps = json.putObject("stamps");
        try {
            shown.files().forEach((path, hash) -> copyUnchanged(path, hash, temporary.resolve(path), stamps));
            Disk.publishFolder(temporary, copy);
        } finally {
            Disk.deleteTree(temporary);
        }
        shown.files().forEach(json.putObject("files")::put);
        Disk.replace(recordFile(), Json.pretty(json.set("homes", Json.array(shown.homes()))) + "\n");
        Disk.list(folder()).stream()
                .filter(entry -> Files.isDirectory(entry) && !entry.equals(copy) && !Disk.isTemporary(entry))
                .forEach(Disk::deleteTree);
    }

    /** Says whether there was anything to withdraw. */
    public boolean revoke() {
        boolean existed = Files.exists(recordFile());
        Disk.deleteTree(recordFile());
        Disk.deleteTree(folder());
        return existed;
    }

    /** Notes the hash under the file's stamp, so that a large jar is not read again at each start. */
    private void copyUnchanged(String path, String hash, Path target, ObjectNode stamps) {
        try {
            stamps.put(Disk.stamp(project.root().resolve(path)), hash);
            Disk.makeFolder(requireNonNull(target.getParent()));
            Disk.sync(Files.copy(project.root().resolve(path), target));
            if (!Sha256.of(target).equals(hash)) {
                throw new AirException(
                        ErrorKinds.CONFIGURATION, path + " changed after it was shown; run `air trust` again");
            }
        } catch (IOException e) {
            throw Disk.failure("copy " + path, e);
        }
    }

    private SortedMap<String, String> hashFiles(Path root, JsonNode knownByStamp) {
        var files = new TreeMap<String, String>();
        try (Stream<Path> tree = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            for (Path file : tree.filter(Trust::isSafeToOpen).toList()) {
                String known = Json.text(knownByStamp, Disk.stamp(file));
                files.put(project.root().relativize(file).toString(), known != null ? known : Sha256.of(file));
            }
        } catch (IOException e) {
            throw Disk.failure("read " + root, e);
        } catch (UncheckedIOException e) {
            throw Disk.failure("read " + root, requireNonNull(e.getCause()));
        }
        return files;
    }

    private SortedMap<String, String> within(SortedMap<String, String> files, Path part) {
        var inside = new TreeMap<>(files);
        inside.keySet().removeIf(path -> !project.root().resolve(path).startsWith(part));
        return inside;
    }

    private static Survey surveyOf(JsonNode record) {
        var files = new TreeMap<String, String>();
        record.path("files").forEachEntry((path, hash) -> files.put(path, hash.asText()));
        return new Survey(files, Json.texts(record.path("homes")));
    }

    private static boolean isSafeToOpen(Path file) {
        return Files.isRegularFile(file) && !Project.isLocked(Disk.resolveLinks(file));
    }

    private Path recordFile() {
        return folder().resolve("trusted.json");
    }

    private Path folder() {
        return home.root()
                .resolve("trust")
                .resolve(Sha256.of(project.root().toString().getBytes(UTF_8)));
    }
}
