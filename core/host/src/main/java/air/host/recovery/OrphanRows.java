package air.host.recovery;

import static air.host.store.TableDefinition.quote;

import air.host.artifacts.ArtifactStore;
import air.host.artifacts.PendingArtifact;
import air.host.events.Projector;
import air.host.events.TableCatalog;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.host.store.Database;
import air.host.store.TableDefinition;
import air.spi.artifacts.Artifact;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Rows that refer to a row which is gone. Only a change from outside Air can make them. */
public final class OrphanRows {

    private OrphanRows() {}

    /** The rows of one table whose parent in one column is missing. */
    record Orphans(String owner, String table, String column, String parent, long count) {

        String rows() {
            return "FROM main.%s c WHERE c.%2$s IS NOT NULL AND NOT EXISTS (SELECT 1 FROM main.%3$s p WHERE p.id = c.%2$s)"
                    .formatted(quote(table), quote(column), quote(parent));
        }

        @Override
        public String toString() {
            return "%s: %d orphan %s whose %s is not in %s"
                    .formatted(table, count, count == 1 ? "row" : "rows", column, parent);
        }
    }

    static List<Orphans> scan(Database database) {
        var found = new ArrayList<Orphans>();
        for (TableCatalog.Entry entry : TableCatalog.entries(database)) {
            String table = entry.table().name();
            for (TableDefinition.Column column : entry.table().columns()) {
                String parent = column.references();
                if (parent != null && database.hasTable(table) && database.hasTable(parent)) {
                    String rows = new Orphans(entry.owner(), table, column.name(), parent, 0).rows();
                    found.add(new Orphans(
                            entry.owner(), table, column.name(), parent, database.number("SELECT count(*) " + rows)));
                }
            }
        }
        return found.stream().filter(orphans -> orphans.count() > 0).toList();
    }

    /** Repairs the orphans, if there are any that a replay can reach. */
    public static void repair(Session session, Consumer<String> warnings) {
        List<Orphans> found = session.log().inspect(OrphanRows::scan);
        if (!found.isEmpty()) {
            List<Projector> projectors = Replayable.of(session).projectors();
            if (found.stream()
                    .anyMatch(orphans ->
                            projectors.stream().anyMatch(own -> own.owner().equals(orphans.owner())))) {
                archiveAndRebuild(session, found, projectors, warnings);
            }
        }
    }

    /**
     * Saves the orphans as an artifact, and replays the log. That gives a parent back to each row that the log accounts
     * for, and leaves the others in the artifact alone.
     */
    static void archiveAndRebuild(
            Session session, List<Orphans> found, List<Projector> projectors, Consumer<String> warnings) {
        Producer host = session.system();
        try (PendingArtifact archive = new ArtifactStore(host).begin("orphan_rows", "orphans.ndjson")) {
            for (Orphans orphans : found) {
                for (JsonNode row : session.log().select("SELECT c.* " + orphans.rows())) {
                    archive.stream()
                            .write(Json.bytes(
                                    Json.object().put("table", orphans.table()).set("row", row)));
                    archive.stream().write('\n');
                }
            }
            archive.stream().flush();
            session.store().rebuild(projectors);
            Artifact saved = archive.commit(null);
            for (Orphans orphans : found) {
                host.emit(CoreEvent.DIAGNOSTIC_CREATED, diagnostic(host, orphans, saved));
                warnings.accept(
                        orphans + "; rebuilt the tables from the log, and kept a copy in the artifact " + saved.id());
            }
        } catch (IOException e) {
            throw Disk.failure("archive the orphan rows of " + session.id(), e);
        }
    }

    private static ObjectNode diagnostic(Producer host, Orphans orphans, Artifact archive) {
        return Json.object()
                .put("diagnostic_id", host.newId("dia"))
                .put("artifact_id", archive.id())
                .put("toolchain", "air")
                .put("severity", "warning")
                .put("code", "orphan_rows")
                .put("message", orphans.toString())
                .put("semantic_signature", "orphan_rows:" + orphans.table() + "." + orphans.column());
    }
}
