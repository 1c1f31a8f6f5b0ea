package air.memory;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.testkit.TestHost;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryEventsTest {
    @Test
    void itOwnsTheMemoryAndDebugNamespaces(@TempDir Path folder) {
        try (TestHost air =
                TestHost.in(folder).builtIn(Path.of("target/classes")).start()) {
            air.emit("memory.archived", """
                    {"candidate_id": "n1", "reason": "stale"}""");
            air.events().single("memory.archived");

            assertThatThrownBy(() -> air.emit("debug.record.created", "{}"))
                    .hasMessageContaining("required key [debug_record_id] not found");
        }
    }
}
