package air.distribution;

import static air.distribution.Team.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the user does to the files or the workspace of a task that has not completed. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class TaskInterferenceTest {

    @TempDir
    private Path folder;

    @Test
    void aTaskWhoseWorkWasTakenOutAgainDoesNotComplete() {
        try (var team = new Team(folder)) {
            team.on("a", request -> {
                team.air.write("broken", "");
                return request.replies() == 0 ? shell("echo theirs > notes.txt") : Team.DONE;
            });
            team.add("a, verification: {commands: ['test ! -e broken']}");
            assertThat(team.run()).containsExactly("a blocked 1");

            team.sh("rm broken && git checkout -q notes.txt");

            assertThat(team.run()).containsExactly("a blocked 1");
            assertThat(team.show("a").path("reason").asText()).contains("no longer has its changes to notes.txt");

            onFirstWorkspace(team, "undo", "");

            assertThat(team.run()).containsExactly("a completed 1");
            assertThat(team.file("notes.txt")).hasContent("theirs");
        }
    }

    @Test
    void aResolutionByHandIsAwaitedAndAnAbandonedWorkspaceIsDoneAgain() {
        try (var team = new Team(folder)) {
            blockOnTheUsersEdit(team);

            onFirstWorkspace(team, "merge", ", 'strategy': 'manual_merge'");

            assertThat(team.run()).containsExactly("a blocked 1");
            team.air.events().assertNone("workspace.abandoned");

            onFirstWorkspace(team, "abandon", "");
            onFirstWorkspace(team, "gc", "");

            assertThat(team.run()).containsExactly("a completed 2");
            assertThat(team.file("notes.txt")).hasContent("mine\ntheirs");
        }
    }

    @Test
    void aNoteReachesAWorkerEvenIfTheWorkOnlyWaitedForItsMerge() {
        try (var team = new Team(folder)) {
            blockOnTheUsersEdit(team);

            team.command("task retry", "{'id': 'a', 'note': 'Keep my line.'}");

            assertThat(team.run()).containsExactly("a completed 2");
            assertThat(team.briefing("a")).contains("Keep my line.");
        }
    }

    private static void blockOnTheUsersEdit(Team team) {
        team.on("a", request -> {
            team.air.write("notes.txt", "mine\n");
            return request.replies() == 0 ? shell("echo theirs >> notes.txt") : Team.DONE;
        });
        team.add("a");
        assertThat(team.run()).containsExactly("a blocked 1");
    }

    private static void onFirstWorkspace(Team team, String tool, String more) {
        String id = team.fields("workspace.created", "/workspace_id").get(0);
        team.tool("workspace." + tool, "{'workspace_id': '" + id + "'" + more + "}");
    }
}
