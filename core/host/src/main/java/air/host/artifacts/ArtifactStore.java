package air.host.artifacts;

import air.host.json.Json;
import air.host.project.Disk;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.spi.artifacts.Artifact;
import air.spi.artifacts.Artifacts;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session's files. Each is written under a temporary name, hashed, synced and renamed, and only then recorded. */
public record ArtifactStore(Producer producer) implements Artifacts {

    public static final String FOLDER = "artifacts";
    public static final String UNFINISHED = ".part";

    public static Path folderOf(Session session) {
        return session.folder().resolve(FOLDER);
    }

    /** The file that a recorded path names, unless it leads out of the session's artifacts, as an imported one may. */
    public static Optional<Path> fileOf(Session session, String path) {
        try {
            Path file = Disk.resolveLinks(session.folder().resolve(path));
            return Optional.of(file)
                    .filter(found ->
                            found.startsWith(Disk.resolveLinks(session.folder()).resolve(FOLDER)));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    @Override
    public Artifact store(String type, String name, Content content) {
        try (PendingArtifact pending = begin(type, name)) {
            content.writeTo(pending.stream());
            return pending.commit(null);
        } catch (IOException e) {
            throw Disk.failure("store the artifact " + name, e);
        }
    }

    @Override
    public Optional<Artifact> find(String id) {
        Session session = producer.session();
        return session.log().select("SELECT type, uri, path FROM artifacts WHERE id = ?", id).stream()
                .findFirst()
                .flatMap(row -> fileOf(session, row.path("path").asText())
                        .map(file -> new Artifact(
                                id, row.path("type").asText(), row.path("uri").asText(), file)));
    }

    public PendingArtifact begin(String type, String name) throws IOException {
        // Entered in the index first, so that recovery looks here if the process dies.
        producer.session().store();
        String id = producer.newId("art");
        Matcher extension = Pattern.compile("\\.[A-Za-z0-9]{1,16}$").matcher(name);
        String suffix = extension.find() && !name.endsWith(UNFINISHED) ? extension.group() : "";
        return new PendingArtifact(
                this,
                id,
                type,
                name,
                Disk.makeFolder(folderOf(producer.session())).resolve(id + suffix));
    }

    /** Records a file that is already whole in the session's folder of artifacts. */
    public Artifact register(String id, String type, Path file, String sha256, ObjectNode details) throws IOException {
        String uri = "artifact://" + producer.session().id() + "/" + id;
        ObjectNode payload = Json.object()
                .put("artifact_id", id)
                .put("type", type)
                .put("uri", uri)
                .put("path", FOLDER + "/" + file.getFileName())
                .put("size_bytes", Files.size(file))
                .put("sha256", sha256)
                .put("tool_run_id", producer.toolRunId());
        producer.emit(
                CoreEvent.ARTIFACT_CREATED, payload.<ObjectNode>setAll(details).removeNulls());
        return new Artifact(id, type, uri, file);
    }
}
