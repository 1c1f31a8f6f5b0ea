package air.host.recovery;

import static java.util.stream.Collectors.toSet;

import air.host.artifacts.ArtifactStore;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.project.Ids;
import air.host.project.Sha256;
import air.host.sessions.Session;
import air.host.sessions.WorkIndex;
import air.host.store.Rejection;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Files among a session's artifacts that no event accounts for. A whole one is registered; a partial one is set aside. */
public final class OrphanFiles {

    private static final String QUARANTINE = "quarantine";

    private OrphanFiles() {}

    /** The orphans that no living host is about to record, and that no command's recovery is about to claim. */
    static List<Path> find(Session session) {
        List<Path> unrecorded = Disk.list(ArtifactStore.folderOf(session)).stream()
                .filter(file -> !isRecorded(session, file))
                .toList();
        if (unrecorded.isEmpty()) {
            return unrecorded;
        }
        Set<String> living = session.services().leases().living();
        String self = session.services().ids().token();
        Set<String> othersToRecover = session.services().index().entries().stream()
                .filter(entry -> !entry.holder().equals(self))
                .map(WorkIndex.Entry::owner)
                .collect(toSet());
        // Its writer may have finished, and gone, between the first look and the leases.
        return unrecorded.stream()
                .filter(file -> Ids.tokenOf(idOf(file))
                        .filter(token -> living.contains(token) || othersToRecover.contains(token))
                        .isEmpty())
                .filter(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !isRecorded(session, file))
                .toList();
    }

    public static void repair(Session session, Consumer<String> warnings) {
        for (Path file : find(session)) {
            try {
                boolean partial = file.toString().endsWith(ArtifactStore.UNFINISHED);
                if (!partial && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                    boolean keepsId = Ids.tokenOf(idOf(file)).isPresent() && !hasRow(session, idOf(file));
                    register(
                            session,
                            keepsId ? idOf(file) : session.system().newId("art"),
                            "recovered",
                            file,
                            Json.object());
                } else if (partial && Files.size(file) == 0) {
                    Files.delete(file);
                } else {
                    Path aside = Disk.makeFolder(session.folder().resolve(QUARANTINE))
                            .resolve(session.system().newId("orphan") + "-" + file.getFileName());
                    warnings.accept("moved an unfinished artifact to " + Files.move(file, aside));
                }
            } catch (NoSuchFileException | Rejection e) {
                // Another host was first.
            } catch (IOException e) {
                throw Disk.failure("recover " + file, e);
            }
        }
    }

    /** Records what a dead host's command had printed, and says whether there is such an artifact. */
    static boolean keepLog(Session session, String id, ObjectNode owners) {
        Path log = ArtifactStore.folderOf(session).resolve(id + ".log");
        Path partial = log.resolveSibling(log.getFileName() + ArtifactStore.UNFINISHED);
        if (Ids.tokenOf(id).isEmpty() || hasRow(session, id)) {
            return hasRow(session, id);
        }
        try {
            if (Files.exists(partial) && Files.size(partial) > 0) {
                Files.move(partial, log, StandardCopyOption.ATOMIC_MOVE);
            }
            if (Files.exists(log)) {
                register(session, id, "log", log, owners);
            }
            return Files.exists(log);
        } catch (IOException e) {
            throw Disk.failure("recover " + log, e);
        }
    }

    private static void register(Session session, String id, String type, Path file, ObjectNode details)
            throws IOException {
        Disk.sync(file);
        Disk.sync(ArtifactStore.folderOf(session));
        details.putObject("metadata").put("recovered", true);
        new ArtifactStore(session.system()).register(id, type, file, Sha256.of(file), details);
    }

    /** Nearly every file is named for its row, which saves the scan for its path. */
    private static boolean isRecorded(Session session, Path file) {
        String path = ArtifactStore.FOLDER + "/" + file.getFileName();
        return session.log()
                .inspect(database ->
                        database.exists("SELECT 1 FROM artifacts WHERE id = ? AND path = ?", idOf(file), path)
                                || database.exists(
                                        "SELECT 1 FROM artifacts WHERE path = ?1 OR instr(path, ?1 || '/') = 1", path)
                                || database.exists(
                                        "SELECT 1 FROM events WHERE type = 'artifact.created' AND payload_json ->> 'path' = ?",
                                        path));
    }

    private static boolean hasRow(Session session, String id) {
        return session.log().inspect(database -> database.exists("SELECT 1 FROM artifacts WHERE id = ?", id));
    }

    private static String idOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
    }
}
