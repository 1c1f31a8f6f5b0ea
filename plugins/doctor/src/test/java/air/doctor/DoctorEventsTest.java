package air.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.testkit.TestHost;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorEventsTest {
    private static final String RUN = """
            {"run_id": "d1", "mode": "fix", "trigger": "manual"}""";

    @Test
    void itsEventsExistOnlyWhileItIsInstalled(@TempDir Path with, @TempDir Path without) {
        try (TestHost air = TestHost.in(with).builtIn(Path.of("target/classes")).start()) {
            air.emit("doctor.run.started", RUN);
            assertThat(air.events()
                            .single("doctor.run.started")
                            .payload()
                            .path("mode")
                            .asText())
                    .isEqualTo("fix");
        }
        try (TestHost air = TestHost.in(without).start()) {
            assertThatThrownBy(() -> air.emit("doctor.run.started", RUN))
                    .hasMessageContaining("no available plugin registers");
        }
    }
}
