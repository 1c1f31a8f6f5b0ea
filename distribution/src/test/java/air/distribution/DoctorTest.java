package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Host;
import air.host.events.SessionFormat;
import air.host.registry.CoreEvent;
import air.host.sessions.Session;
import air.host.store.Database;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code air doctor}, where the project's own records are what is ill. */
class DoctorTest {
    private Air air;

    @BeforeEach
    void makeAir(@TempDir Path folder) {
        air = new Air(folder).inThisJvm();
    }

    @Test
    void aFolderThatCannotBeWrittenBlocksAndIsStillReported() throws IOException {
        Path file = Files.createFile(air.project().resolve(".air"));
        JsonNode report = air.run("-C", ".", "doctor", "--json").expect(1).json();

        assertThat(report.path("status").asText()).isEqualTo("failed");
        assertThat(report.findValuesAsText("severity")).containsExactly("blocking");
        assertThat(report.at("/issues/0/message").asText()).contains(".air/local", "Not a directory");

        // A limit on the size of files fails a write as a full disk does.
        Files.delete(file);
        assertThat(air.other("sh", "-c", "ulimit -f 16; \"$AIR\" -C . doctor")
                        .expect(1)
                        .out())
                .contains("blocking  Air cannot keep its records", "File too large")
                .doesNotContain("programs");
    }

    @Test
    void aCorruptSessionIsOneErrorAndTheOtherChecksRun() throws IOException {
        Path database = air.database(fiveTurns());
        Files.writeString(database, "These are no pages of SQLite.");

        assertThat(air.run("doctor").expect(1).out())
                .contains("ok        plugins: ", "air session new")
                .containsOnlyOnce("session.db is corrupt");
        assertThat(database).hasContent("These are no pages of SQLite.");
    }

    @Test
    void driftIsReportedAndARebuildGivesTheOriginalTables() {
        String session = fiveTurns();
        List<JsonNode> original = messages(session);
        try (Database database = SessionFormat.open(air.database(session))) {
            database.execute("DELETE FROM messages WHERE id > 'm1'");
        }

        assertThat(air.run("doctor").expect(1).out()).contains("messages: 4 rows are missing", "air session rebuild");

        air.json("session", "rebuild");
        assertThat(messages(session)).hasSize(5).isEqualTo(original);
    }

    private String fiveTurns() {
        try (Host host = air.openHost()) {
            Session session = host.sessionForWork(null);
            for (int turn = 1; turn <= 5; turn++) {
                session.system().emit(CoreEvent.USER_MESSAGE_CREATED, Air.parse("""
                        {"message_id": "m%d", "canonical_format": "anthropic", "content_json": []}""".formatted(turn)));
            }
            return session.id();
        }
    }

    private List<JsonNode> messages(String session) {
        try (Host host = air.openHost()) {
            return List.copyOf(host.sessions().open(session).log().select("SELECT * FROM messages ORDER BY id"));
        }
    }
}
