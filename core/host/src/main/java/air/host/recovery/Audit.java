package air.host.recovery;

import air.host.artifacts.ArtifactStore;
import air.host.events.EventRows;
import air.host.events.Projector;
import air.host.events.Replay;
import air.host.events.SessionFormat;
import air.host.project.Disk;
import air.host.project.Sha256;
import air.host.sessions.Session;
import air.host.store.Database;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Whether a session is whole.
 *
 * @param problems what is wrong, a sentence each
 * @param unchecked what could not be looked at
 * @param remedies what would help with some of the problems
 */
public record Audit(List<String> problems, List<String> unchecked, Set<Remedy> remedies) {

    /** In the order in which they must be applied. */
    public enum Remedy {
        MEND_PROJECTION(
                "a rebuild would fail on the same events, so mend the plugin's projection or install its earlier version"),
        REBUILD("`air session rebuild` restores the tables from the log");

        private final String advice;

        Remedy(String advice) {
            this.advice = advice;
        }
    }

    private static final int MOST_LISTED = 20;

    /** Compares the tables with a replay of the log, scans for orphans and hashes the artifacts. It changes nothing. */
    public static Audit verify(Session session) {
        Replayable owners = Replayable.of(session);
        var audit = new Audit(new ArrayList<>(), new ArrayList<>(owners.unchecked()), EnumSet.noneOf(Remedy.class));
        try (Database database = SessionFormat.open(session.database())) {
            database.snapshot(() -> {
                audit.checkLog(database);
                if (audit.problems.isEmpty()) {
                    OrphanRows.scan(database).forEach(orphans -> audit.note(orphans.toString(), Remedy.REBUILD));
                    Replay replay = Replay.run(database, owners.projectors());
                    replay.failures().forEach(failure -> audit.note(failure, Remedy.MEND_PROJECTION));
                    replay.differences().forEach(difference -> audit.note(difference, Remedy.REBUILD));
                    audit.checkArtifacts(session, database);
                }
                return audit;
            });
        }
        if (audit.problems.isEmpty()) {
            OrphanFiles.find(session).stream()
                    .limit(MOST_LISTED)
                    .forEach(file -> audit.note(file + " belongs to no artifact", Remedy.REBUILD));
        }
        return audit;
    }

    /**
     * Replaces the tables with a replay of the log, repairs what no event accounts for, and verifies the result. Those
     * repairs are events of this host, so a foreign session gets none.
     */
    public static Audit rebuild(Session session, Consumer<String> warnings) {
        List<Projector> projectors = Replayable.of(session).projectors();
        if (session.isForeign()) {
            session.store().rebuild(projectors);
            return verify(session);
        }
        List<OrphanRows.Orphans> orphans = session.log().inspect(OrphanRows::scan);
        if (orphans.isEmpty()) {
            session.store().rebuild(projectors);
        } else {
            OrphanRows.archiveAndRebuild(session, orphans, projectors, warnings);
        }
        Recovery.reindex(session);
        OrphanFiles.repair(session, warnings);
        return verify(session);
    }

    public boolean passed() {
        return problems.isEmpty();
    }

    /** What to do first about the problems. */
    public String advice() {
        return remedies.stream().findFirst().map(remedy -> remedy.advice).orElse("a rebuild cannot repair that");
    }

    private void note(String problem, Remedy remedy) {
        problems.add(problem);
        remedies.add(remedy);
    }

    private void checkLog(Database database) {
        database.query(row -> row.getString(1), "PRAGMA main.quick_check(" + MOST_LISTED + ")").stream()
                .filter(finding -> !finding.equals("ok"))
                .forEach(finding -> problems.add(database.file() + " is corrupt: " + finding.replace('\n', ' ')));
        long lost = problems.isEmpty() ? database.number("SELECT max(seq) - count(*) FROM events") : 0;
        if (lost > 0) {
            problems.add("events: the log has gaps, where " + lost + " of its events stood");
        }
    }

    /** Goes by the events, which say where each came from. An import carries no files, so theirs may be absent. */
    private void checkArtifacts(Session session, Database database) {
        var faults = new ArrayList<String>();
        long[] absentImports = {0};
        database.visit(
                row -> {
                    Event created = EventRows.read(row);
                    Optional<Path> file = ArtifactStore.fileOf(
                                    session, created.payload().path("path").asText())
                            .filter(Files::isRegularFile);
                    if (file.isEmpty() && created.origin() == Event.Origin.IMPORT) {
                        absentImports[0]++;
                    } else {
                        file.map(found -> faultOf(found, created.payload()))
                                .orElse(Optional.of("its file is missing"))
                                .ifPresent(fault -> faults.add("artifact "
                                        + created.payload().path("artifact_id").asText() + ": " + fault));
                    }
                    return faults.size() < MOST_LISTED;
                },
                "SELECT " + EventRows.COLUMNS + " FROM events WHERE type = 'artifact.created'");
        problems.addAll(faults);
        if (absentImports[0] > 0) {
            unchecked.add("artifacts: " + absentImports[0] + " imported without a file");
        }
    }

    private static Optional<String> faultOf(Path file, JsonNode recorded) {
        try {
            if (recorded.has("size_bytes") && recorded.path("size_bytes").asLong() != Files.size(file)) {
                return Optional.of(file + " has " + Files.size(file) + " bytes, not "
                        + recorded.path("size_bytes").asLong());
            }
            boolean same =
                    !recorded.has("sha256") || recorded.path("sha256").asText().equalsIgnoreCase(Sha256.of(file));
            return same ? Optional.empty() : Optional.of(file + " does not have its recorded SHA-256");
        } catch (IOException e) {
            return Optional.of(Disk.failure("read " + file, e).getMessage());
        }
    }
}
