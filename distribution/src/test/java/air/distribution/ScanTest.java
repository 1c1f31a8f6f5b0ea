package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code air scan} on what takes a process with other rights to show. */
class ScanTest {

    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder);
    }

    @Test
    void whatCannotBeReadIsAnEntryWithAnError() {
        air.needs("setpriv");

        // Root obeys the modes of files once it has lost these two capabilities.
        JsonNode summary = air.other("sh", "-ec", """
                mkdir -p tree/closed tree/listable; touch tree/closed/a tree/listable/b tree/open
                chmod 000 tree/closed; chmod 444 tree/listable
                trap 'chmod 755 tree/*' EXIT
                [ "$(id -u)" != 0 ] || plain='setpriv --bounding-set -dac_override,-dac_read_search'
                $plain "$AIR" scan tree --json""").expect(0).json();

        assertThat(summary.path("errors").asInt()).isEqualTo(2);
        assertThat(entries(summary))
                .containsExactlyInAnyOrder(
                        "closed directory cannot list it: permission denied",
                        "listable directory",
                        "listable/b unknown cannot examine it: permission denied",
                        "open file");
    }

    @Test
    void aMountIsEnteredAndACycleIsNot() {
        air.needs("unshare");

        String shown = air.other("unshare", "--map-root-user", "--mount", "sh", "-ec", """
                mkdir -p tree/disk tree/a/again
                mount -t tmpfs none tree/disk; touch tree/disk/inside
                mount --bind tree/a tree/a/again
                "$AIR" scan tree""")
                .expect(0)
                .out();

        assertThat(shown.lines())
                .contains(
                        "disk: warning: another file system is mounted here",
                        "a/again: warning: not entered, because it is the same as a folder above it",
                        "1 file, 3 folders, 2 warnings");
    }

    private List<String> entries(JsonNode summary) {
        return air.run("artifact", "cat", summary.path("artifact_id").asText()).jsonLines().stream()
                .map(entry -> String.join(
                                " ",
                                entry.path("path").asText(),
                                entry.path("type").asText(),
                                entry.path("error").asText())
                        .strip())
                .toList();
    }
}
