package air.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.testkit.TestHost;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTableTest {
    private static final Instant NOW = Instant.parse("2026-03-01T08:00:00Z");

    @AutoClose
    private TestHost air;

    @BeforeEach
    void createWorkspace(@TempDir Path folder) {
        air = TestHost.in(folder)
                .builtIn(Path.of("target/classes"))
                .clock(Clock.fixed(NOW, ZoneOffset.UTC))
                .start();
        emit("created", "'path': 'w', 'strategy': 'worktree'");
    }

    @Test
    void aMergeIsInProgressUntilItsOutcome() {
        emit("merge.started", "'strategy': 'fast_forward'");
        assertThat(column("status || ' ' || (metadata_json ->> '$.merge.in_progress')"))
                .isEqualTo("active 1");

        emit("merge.conflicted", "'conflict_files': ['a.cpp']");
        assertThat(column("status")).isEqualTo("conflicted");
        assertThat(column("metadata_json ->> 'merge'"))
                .isEqualTo("{\"strategy\":\"fast_forward\",\"in_progress\":false,\"conflict_files\":[\"a.cpp\"]}");
        air.assertReplayable();
    }

    @Test
    void aSecondMergeForgetsTheConflictAndCleaningKeepsItsTime() {
        emit("merge.conflicted", "'conflict_files': ['a.cpp']");
        emit("merge.started", "'strategy': 'manual_merge'");
        emit("merge.completed", "'merged_ref': 'main'");
        assertThat(column("status")).isEqualTo("merged");
        assertThat(column("metadata_json ->> 'merge'")).contains("main").doesNotContain("a.cpp");

        emit("cleaned", "'reason': 'merged'");
        assertThat(column("status || ' ' || merged_at")).isEqualTo("cleaned 2026-03-01T08:00:00.000Z");
        air.assertReplayable();
    }

    @Test
    void anUnknownWorkspaceCannotChange() {
        assertThatThrownBy(() -> air.emit("workspace.cleaned", "{\"workspace_id\": \"x\", \"reason\": \"manual\"}"))
                .hasMessage("$.payload.workspace_id: workspaces has no \"x\"");
        air.events().assertNone("workspace.cleaned");
    }

    private void emit(String type, String fields) {
        air.emit("workspace." + type, ("{'workspace_id': 'w1', " + fields + "}").replace('\'', '"'));
    }

    private String column(String expression) {
        return air.select("SELECT " + expression + " AS value FROM workspaces")
                .get(0)
                .path("value")
                .asText();
    }
}
