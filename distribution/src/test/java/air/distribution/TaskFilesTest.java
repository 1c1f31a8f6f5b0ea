package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adding and removing tasks, which starts no worker. */
class TaskFilesTest {

    private Team team;

    @BeforeEach
    void start(@TempDir Path folder) {
        team = new Team(folder);
    }

    @AfterEach
    void stop() {
        team.close();
    }

    @Test
    void everyMistakeIsToldWithItsLineAndNothingIsAdded() {
        assertThatThrownBy(() -> team.add(
                        "a, dependencies: [{depends_on_task_id: b}]",
                        "b, dependencies: [{depends_on_task_id: c, dependency_type: soft}]",
                        "c, dependencies: [{depends_on_task_id: a, dependency_type: serialization}]",
                        "d, dependencies: [{depends_on_task_id: nobody}], chain: nowhere",
                        "d, descripton: twice"))
                .hasMessageContainingAll(
                        "a -> b -> c -> a",
                        "tasks.yaml:4:",
                        "nobody",
                        "nowhere",
                        "already a task d",
                        "did you mean description?");
        assertThat(team.list()).isEmpty();
    }

    @Test
    void tasksMayConflictWithEachOtherButNotWithThemselves() {
        String conflict = ", dependencies: [{depends_on_task_id: %s, dependency_type: conflict}]";
        team.add("a" + conflict.formatted("b"), "b" + conflict.formatted("a"));

        assertThatThrownBy(() -> team.add("c" + conflict.formatted("c"))).hasMessageContaining("c -> c");
        assertThat(team.list()).containsExactly("a pending 0", "b pending 0");
    }

    @Test
    void aSessionWithoutTasksNamesOneWithUnfinishedTasks() {
        team.add("a", "b");
        team.cli.run("session", "new").expect(0);

        assertThat(team.cli.run("task", "list").expect(0).err())
                .contains("2 unfinished tasks: air task list --session ses_");
    }

    @Test
    void aFileFromWindowsReadsLikeAnyOther() {
        team.addFile("\uFEFFtasks:\r\n\r\n  - id: a\r\n    title: Größe\r\n\r\n");

        assertThat(team.show("a").path("title").asText()).isEqualTo("Größe");
    }

    @Test
    void aLongCycleIsNamedInShort() {
        int size = 10_000;
        String[] ring = IntStream.range(0, size)
                .mapToObj(i ->
                        "t%d, description: Do it., dependencies: [{depends_on_task_id: t%d, dependency_type: hard}]"
                                .formatted(i, (i + 1) % size))
                .toArray(String[]::new);

        assertThatThrownBy(() -> team.add(ring)).hasMessageContainingAll("t0 -> t1 -> ", "more) -> t9999 -> t0");
    }

    @Test
    void aTaskThatIsNeededIsNotRemoved() {
        team.add("a", "b, dependencies: [{depends_on_task_id: a}]");

        assertThatThrownBy(() -> team.command("task remove", "{'id': 'a'}")).hasMessageContaining("needed by b");
        team.command("task remove", "{'id': 'b'}");
        team.command("task remove", "{'id': 'a'}");

        assertThat(team.list()).isEmpty();
    }

    @Test
    void withoutAModelTasksWaitAndLoseNothing() {
        team.add("a");

        assertThat(team.cli.run("task", "run", "--model", "nobody/m").expect(2).err())
                .contains("nobody", "1 task has not completed");

        assertThat(team.list()).containsExactly("a blocked 0");
        team.air.events().assertNone("workspace.created");
    }

    @Test
    void theHelpDescribesTheSchedulerAndHidesItsWorkersCommands() {
        assertThat(team.cli.run("task", "--help").expect(0).out())
                .contains("Run several tasks at once")
                .doesNotContain("resume");
    }

    @Test
    void anImportedTaskIsListedButNeverRun() {
        team.cli.json("events", "emit", "task.created", "--payload", """
                {"task_id": "a", "type": "execute", "title": "a", "task_spec_json": {}, "metadata": {"author": "user"}}""");

        assertThat(team.run()).containsExactly("a pending 0");
    }
}
