package air.distribution;

import static air.distribution.Workload.SESSION;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.events.SessionFormat;
import air.host.store.Database;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fault of the machine gives one clear message, and harms nothing. */
class StorageFaultsTest {
    private Air air;
    private Path input;

    @BeforeEach
    void beginASession(@TempDir Path folder) throws IOException {
        air = new Air(folder).inThisJvm();
        air.json(
                "events",
                "ingest",
                Workload.write(folder.resolve("first.ndjson"), "first", 400).toString());
        input = Workload.write(folder.resolve("input.ndjson"), "more", 20_000);
        air.with("INPUT", input.toString());
    }

    /** A limit on the size of files fails a write as a full disk does, and needs no privilege. */
    @Test
    void aDiskThatTakesNoMore() {
        Air.Result result = air.other("sh", "-c", "ulimit -f 4000; \"$AIR\" events ingest \"$INPUT\"")
                .expect(1);

        assertThat(result.err())
                .hasLineCount(1)
                .contains("session.db", "full", "ingesting the same input again is safe");
        air.json("session", "verify");
        JsonNode again = air.json("events", "ingest", input.toString());
        assertThat(again.path("accepted").asInt() + again.path("duplicates").asInt())
                .isEqualTo(20_001);
    }

    @Test
    void aFolderThatCannotBeWritten() {
        Air.Result result = air.other("sh", "-c", """
                chmod -R a-w .air
                [ "$(id -u)" = 0 ] && without_privilege="setpriv --bounding-set -dac_override"
                $without_privilege "$AIR" events ingest "$INPUT"
                status=$?
                chmod -R u+w .air
                exit $status""").expect(1);

        assertThat(result.err())
                .hasLineCount(1)
                .contains(".air/local")
                .containsAnyOf("not writable", "permission denied");
        assertThat(air.json("session", "show").path("events").asInt()).isEqualTo(401);
    }

    @Test
    void aCorruptDatabase() throws IOException {
        byte[] bytes = Files.readAllBytes(air.database(SESSION));
        Arrays.fill(bytes, 4096, bytes.length, (byte) 0x55);
        Files.write(air.database(SESSION), bytes);

        assertRefusedUntouched("is corrupt");
    }

    @Test
    void aNewerDatabase() throws IOException {
        try (Database database = SessionFormat.open(air.database(SESSION))) {
            database.execute("PRAGMA user_version = 99");
        }

        assertRefusedUntouched("has format 99");
    }

    @Test
    void linesFarLargerThanTheHeap() {
        air.withHeap("96m");

        JsonNode report = air.other("sh", "-c", """
                { head -c 300000000 /dev/zero | tr '\\0' x; echo
                  head -c 16000000 /dev/zero | tr '\\0' '['; echo
                  head -n 2 "$INPUT"; } | "$AIR" events ingest --json""").expect(1).json();

        assertThat(report.findValuesAsText("code")).containsExactly("too_large", "too_large");
        assertThat(report.path("accepted").asInt()).isEqualTo(1);
    }

    private void assertRefusedUntouched(String message) throws IOException {
        byte[] before = Files.readAllBytes(air.database(SESSION));

        assertThat(air.inAProcess("events", "ingest", input.toString())
                        .expect(1)
                        .err())
                .hasLineCount(1)
                .contains(message);
        assertThat(air.run("events", "list").expect(1).err()).hasLineCount(1).contains(message);
        assertThat(air.json("session", "list").at("/0/problem").asText()).contains(message);

        assertThat(air.database(SESSION)).hasBinaryContent(before);
        assertThat(air.json("session", "new").path("current").asBoolean()).isTrue();
    }
}
