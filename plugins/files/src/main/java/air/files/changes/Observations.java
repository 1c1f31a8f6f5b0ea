package air.files.changes;

import air.files.disk.FileState;
import air.files.disk.Location;
import air.spi.ProjectionRequest;
import air.spi.Surroundings;
import air.spi.events.Event;
import air.spi.events.NewEvent;
import air.spi.tables.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which content of each file a task has seen. The table holds the latest, so a look-up never reads the log. */
public final class Observations {
    public static final String OBSERVED = "fs.observed";

    private static final String TABLE = "fs_observations";

    private Observations() {}

    /** The payload of {@link #OBSERVED}. */
    public record Observed(
            String path,
            String sha256,
            Instant observedAt,
            @Nullable String taskId) {}

    record Row(
            String id,
            String path,
            String sha256,
            Instant observedAt,
            @Nullable String taskId) {}

    record Seen(String sha256) {}

    public static NewEvent of(Surroundings call, Location location, String sha256) {
        return NewEvent.of(
                OBSERVED,
                new Observed(
                        location.key(),
                        sha256,
                        call.clock().instant(),
                        call.taskId().orElse(null)));
    }

    public static void project(ProjectionRequest<Observed> request) {
        if (request.event().origin() != Event.Origin.HOST) {
            return;
        }
        Observed seen = request.payload();
        String id = idOf(Optional.ofNullable(seen.taskId()), seen.path());
        var row = new Row(id, seen.path(), seen.sha256(), seen.observedAt(), seen.taskId());
        Table table = request.table(TABLE);
        if (table.find(id, Seen.class).isPresent()) {
            table.update(id, row);
        } else {
            table.insert(row);
        }
    }

    /** Why a caller may not change what is there, if it has neither stated nor seen its present content. */
    static Optional<String> objection(Surroundings call, Target target, FileState state) {
        String name = target.location().name();
        if (target.expectedSha256().isPresent()) {
            if (!state.exists()) {
                return Optional.of(name + " does not exist, but expected_existing_sha256 says that it does");
            }
            return target.expectedSha256()
                            .get()
                            .equalsIgnoreCase(state.content().sha256())
                    ? Optional.empty()
                    : Optional.of(name + " does not match expected_existing_sha256; read it again with fs.read");
        }
        // fs.read cannot observe a link itself, and a patch that changes one spells out all that it holds.
        if (!state.exists() || state.isLink()) {
            return Optional.empty();
        }
        List<Seen> seen = call.tables()
                .select(
                        Seen.class,
                        "SELECT sha256 FROM " + TABLE + " WHERE id = ?",
                        idOf(call.taskId(), target.location().key()));
        if (seen.isEmpty()) {
            return Optional.of(name
                    + " exists and has not been read; read it with fs.read first, or give expected_existing_sha256");
        }
        return seen.get(0).sha256().equals(state.content().sha256())
                ? Optional.empty()
                : Optional.of(name + " has changed since it was read; read it again with fs.read");
    }

    private static String idOf(Optional<String> task, String path) {
        return task.map(id -> id.length() + ":" + id).orElse("") + ":" + path;
    }
}
