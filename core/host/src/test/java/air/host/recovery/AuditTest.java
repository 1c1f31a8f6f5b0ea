package air.host.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.Scratch;
import air.host.ScratchTest;
import air.host.artifacts.ArtifactStore;
import air.spi.artifacts.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
