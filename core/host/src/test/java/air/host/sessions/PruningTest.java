package air.host.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Scratch;
import air.host.ScratchTest;
import air.host.store.SharedLock;
import air.host.transfer.ImportReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class PruningTest extends ScratchTest {
    private static final Pruning.Policy DELETED = new Pruning.Policy(false, null);
    private static final Pruning.Policy IDLE = new Pruning.Policy(false, Duration.ofDays(30));

    @Test
    void removesWhatThePolicyNamesAndNothingInADryRun() {
        String active = air.host().sessions().create(null).id();
        String archived = marked("session.archived");
        String deleted = marked("session.deleted");
        Sessions sessions = air.host().sessions();

        assertThat(Pruning.run(sessions, new Pruning.Policy(true, null), true).removed())
                .containsExactly(archived, deleted);
        assertThat(Pruning.run(sessions, new Pruning.Policy(false, Duration.ofDays(1)), false)
                        .removed())
                .containsExactly(deleted);

        assertThat(sessions.ids()).containsExactly(active, archived);
        assertThat(sessions.currentId()).contains(archived);
    }

    @Test
    void keepsASessionThatAnotherHostWrites() {
        String id = marked("session.deleted");

        try (var other = new Scratch(folder)) {
            assertThat(Pruning.run(other.host().sessions(), DELETED, false).kept())
                    .containsOnlyKeys(id);
        }
    }

    @Test
    void anImportedEventRemovesNothing() {
        air.ingest(Scratch.opening(), Scratch.envelope("e1", "session.deleted", "{'session_id': 's'}"));

        assertThat(Pruning.run(air.host().sessions(), DELETED, false).kept().get("s"))
                .contains("air session delete s");
    }

    @Test
    void anImportedTimeDoesNotAgeASession() {
        String used = air.session().id();
        air.ingest(
                Scratch.message("m").put("session_id", used).put("timestamp", "2020-01-01T00:00:00Z"),
                Scratch.opening().put("timestamp", "2020-01-01T00:00:00Z"));
        restart();

        assertThat(Pruning.run(air.host().sessions(), IDLE, false).removed()).isEmpty();
        assertThat(air.host().sessions().ids()).containsExactlyInAnyOrder(used, "s");
    }

    @Test
    void anImportedSessionAgesFromItsImport() throws IOException {
        air.ingest(Scratch.opening().put("timestamp", "9999-01-01T00:00:00Z"));
        Path database = air.session().database();
        restart();
        Files.setLastModifiedTime(database, FileTime.from(Instant.now().minus(Duration.ofDays(31))));

        assertThat(Pruning.run(air.host().sessions(), IDLE, true).removed()).containsExactly("s");
        assertThat(Pruning.run(air.host().sessions(), IDLE, false).removed()).containsExactly("s");
    }

    @Test
    void aWriterThatComesDuringARemovalWaitsAndStoresNothing() throws Exception {
        air.ingest(Scratch.opening());
        Path session = air.session().folder();
        restart();

        CompletableFuture<ImportReport> ingest;
        air.session(); // It reads the session already, as an ingest does before it writes.
        try (SharedLock unused = air.host().sessions().services().index().lock()) {
            ingest = CompletableFuture.supplyAsync(() -> air.ingest(Scratch.message("m")));
            assertThatThrownBy(() -> ingest.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            Files.move(session, folder.resolve("removed"));
        }

        assertThat(ingest.handle((report, failure) ->
                                report == null || !report.errors().isEmpty())
                        .get())
                .isTrue();
    }

    @Test
    void aRemovalLooksForWritersOnlyOnceItHasTheLock() throws Exception {
        String id = marked("session.deleted");
        restart();
        Sessions sessions = air.host().sessions();

        CompletableFuture<Pruning> pruning;
        try (SharedLock unused = sessions.services().index().lock()) {
            pruning = CompletableFuture.supplyAsync(() -> Pruning.run(sessions, DELETED, false));
            assertThatThrownBy(() -> pruning.get(300, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
            Files.createFile(folder.resolve("project/.air/local/open-work/" + id + "@other@0@other"));
        }

        assertThat(pruning.get().kept()).containsOnlyKeys(id);
        assertThat(pruning.get().failed()).isFalse();
    }

    @Test
    void aCorruptSessionFailsThePruningAndSaysWhatToDo() throws IOException {
        String deleted = marked("session.deleted");
        air.ingest(Scratch.opening());
        Path database = air.session().database();
        restart();
        Files.writeString(database, "junk".repeat(2000));

        Pruning pruning = Pruning.run(air.host().sessions(), DELETED, false);

        assertThat(pruning.failed()).isTrue();
        assertThat(pruning.kept().get("s")).contains("is corrupt", "removing the session's folder");
        assertThat(pruning.removed()).containsExactly(deleted);
    }

    private String marked(String type) {
        String id = air.host().sessions().create(null).id();
        air.emit(type, "{'session_id': '" + id + "'}");
        return id;
    }
}
