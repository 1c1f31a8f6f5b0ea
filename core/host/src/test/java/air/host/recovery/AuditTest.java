package air.host.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Scratch;
import air.host.ScratchTest;
import air.host.artifacts.ArtifactStore;
import air.host.project.Disk;
import air.host.registry.CoreEvent;
import air.host.sessions.Session;
import air.spi.artifacts.Artifact;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest extends ScratchTest {
    @BeforeEach
    void talk() {
        for (int turn = 1; turn <= 5; turn++) {
            air.emit("user.message.created", Scratch.messagePayload("m" + turn));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DELETE FROM messages WHERE id > 'm1'                | messages: 4 rows are missing or changed
            UPDATE messages SET role = 'king' WHERE id = 'm2'   | messages: 1 row is missing or changed, such as m2
            INSERT INTO summaries (id) VALUES ('made-up')       | summaries: 1 row is not accounted for by the log
            DROP TABLE messages                                 | messages: the table is missing
            UPDATE events SET task_id = 'x' WHERE seq > 3       | events: 3 rows have wrong query columns, such as event 4
            UPDATE events SET route_text = 'x' WHERE seq = 2    | events: 1 row has wrong query columns
            """)
    void findsDriftAndARebuildUndoesIt(String tampering, String problem) {
        List<String> original = air.rows("SELECT * FROM messages");
        air.tamper(tampering);

        assertThat(Audit.verify(air.session()).problems())
                .singleElement()
                .asString()
                .startsWith(problem);

        assertThat(Audit.rebuild(air.session(), warning -> {}).problems()).isEmpty();
        assertThat(air.rows("SELECT * FROM messages")).isEqualTo(original);
    }

    @Test
    void advisesARebuildOnlyIfTheLogCanBeReplayed() {
        air.tamper("DELETE FROM messages");
        assertThat(Audit.verify(air.session()).advice()).contains("air session rebuild");

        air.tamper("UPDATE events SET payload_json = json_set(payload_json, '$.message_id', 'm1') WHERE seq = 3");
        assertThat(Audit.verify(air.session()).advice()).startsWith("a rebuild would fail");
    }

    @Test
    void findsAGapInTheLog() {
        air.tamper("DELETE FROM events WHERE seq = 3");

        assertThat(Audit.verify(air.session()).problems())
                .singleElement()
                .asString()
                .contains("gaps");
    }

    @Test
    void checksEachArtifactsHash() throws IOException {
        Artifact artifact = new ArtifactStore(air.session().system()).store("log", "a.log", out -> out.write('a'));
        assertThat(Audit.verify(air.session()).problems()).isEmpty();

        Files.writeString(artifact.file(), "b");
        assertThat(Audit.verify(air.session()).problems())
                .singleElement()
                .asString()
                .contains("SHA-256");

        Files.delete(artifact.file());
        assertThat(Audit.verify(air.session()).problems())
                .singleElement()
                .asString()
                .contains("its file is missing");
    }

    @Test
    void aHeartbeatIsNoDriftAndOutlivesARebuild() {
        air.startTask("t", "a");
        air.emit("agent.heartbeat", "{'agent_id': 'a', 'status': 'running'}");

        assertThat(Audit.rebuild(air.session(), warning -> {}).problems()).isEmpty();

        assertThat(air.rows(
                        "SELECT count(heartbeat_at) FROM tasks UNION ALL SELECT count(last_heartbeat_at) FROM agents"))
                .containsExactly("1", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"timestamp = 'x'", "origin = 'hxst'", "source_json = '{}'", "payload_json = '{'"})
    void aDamagedEventIsCorruption(String damage) {
        Session session = air.session();
        air.tamper("UPDATE events SET " + damage + " WHERE seq = 3");

        assertThatThrownBy(() -> Audit.verify(session)).hasMessageContaining("session.db is corrupt");
    }

    @Test
    void aRebuildAddsNoEventToAForeignSession() throws IOException {
        Files.writeString(Disk.makeFolder(ArtifactStore.folderOf(air.session())).resolve("stray.txt"), "x");
        air.tamper("DELETE FROM messages; INSERT INTO agents (id, task_id) VALUES ('orphan', 'gone');"
                + " UPDATE settings SET value = 'other' WHERE name = 'home_id'");

        assertThat(Audit.rebuild(air.session(), warning -> {}).problems())
                .singleElement()
                .asString()
                .endsWith("stray.txt belongs to no artifact");
        assertThat(air.session().log().lastSeq()).isEqualTo(6);
    }

    @Test
    void aDoubleOfTheHostsReplaysAsItWasWritten() {
        ObjectNode payload = (ObjectNode) Scratch.json(Scratch.messagePayload("doubles"));
        payload.putArray("content_json")
                .add(1.2345678e7)
                .add(1e10)
                .add(1e-4)
                .add(-0.0)
                .add(0.1f);
        air.session().system().emit(CoreEvent.USER_MESSAGE_CREATED, payload);

        assertThat(Audit.verify(air.session()).problems()).isEmpty();
    }
}
