package air.distribution;

import static air.distribution.Team.call;
import static air.distribution.Team.shell;
import static air.distribution.Team.write;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.TestJar;
import air.testkit.Turn;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Drives the terminal UI in tmux. The last screen of each terminal stays in {@code target/screens}. */
@Execution(ExecutionMode.CONCURRENT)
class TerminalTest {
    private static final String KEYS = "y yes  n no";

    private static final TestJar FRAME_CATCHER = TestJar.named("frames")
            .manifest(Authored.header("frames")
                    + "entry: frames.Frames\ntools: [{name: frames.next, description: Waits for a frame.}]")
            .source("""
                    package frames;

                    import com.fasterxml.jackson.databind.JsonNode;

                    public class Frames extends air.spi.AirPlugin {
                        @Override
                        public void bind(air.spi.Bindings bindings) {
                            bindings.tool("frames.next", JsonNode.class, request -> {
                                var frame = new java.util.concurrent.CompletableFuture<JsonNode>();
                                request.events().subscribe("hud.frame.rendered", event -> frame.complete(event.payload()));
                                return frame.get();
                            });
                        }
                    }""");

    private final ScriptedModel model = ScriptedModel.start();
    private Air air;

    @BeforeEach
    void start(@TempDir Path folder) {
        air = new Air(folder).inThisJvm().rooted().with("AIR_CONFIG_AGENT_VERIFY", "[\"test -e notes.txt\"]");
        model.variables().forEach(air::with);
        Disk.replace(air.project().resolve("notes.txt"), "one\ntwo\n");
    }

    @AfterEach
    void stop() {
        model.close();
    }

    @Slow
    @Test
    void aConversationFromThePromptToTheExit() {
        try (var terminal = new Tmux(air, "conversation", 90, 30, "air", "--permissions", "careful")) {
            terminal.await("No model is set");
            terminal.send("/he").await("Go through the history");
            terminal.send("/model nobody/x").await("no provider serves nobody/x");
            terminal.send("/model anthropic/m").await("direct · careful · anthropic/m");
            assertThat(air.project().resolve(".air/local/sessions")).doesNotExist();

            approvesOneCallAndDeniesAnother(terminal);
            isInterrupted(terminal);
            isResizedWithWideCharacters(terminal);
            compactsAndRestores(terminal);

            terminal.send("/check").awaitRest("no verifier applies");
            terminal.send("/done").awaitRest("delegate · careful");
            stopsTheSchedulerAtItsOwnQuestion(terminal);
            terminal.send("/direct").awaitRest("direct · careful");
            String last = terminal.press("C-d").await("exit ");

            assertThat(last)
                    .endsWith("exit 0, modes restored")
                    .contains("air --session ses_")
                    .doesNotContain("Ask anything", "───");
            assertThat(terminal.ask("#{cursor_flag} #{wrap_flag} #{alternate_on}"))
                    .isEqualTo("1 1 0");
            assertThat(terminal.paste("pasted").await("pasted")).doesNotContain("200~");
        }
        model.assertFinished();
        String session = air.json("session", "verify").path("session_id").asText();
        assertThat(air.sql(
                        session,
                        "SELECT payload_json ->> 'reason' FROM events WHERE type = 'context.compaction.requested'"))
                .containsExactly("user_request");
        assertThat(air.sql(session, "SELECT count(*) FROM evidence_refs"))
                .as("the first run's, and that of /done")
                .containsExactly("2");
    }

    private void approvesOneCallAndDeniesAnother(Tmux terminal) {
        model.then(call("fs_read", "{'path': 'notes.txt'}"))
                .then(call("fs_edit", "{'path': 'notes.txt', 'old_string': 'two', 'new_string': 'three'}"))
                .then(shell("touch unwanted"))
                .then(Turn.text("It says **three** now.\n\n- `\u001b[2J` stays text")
                        .inChunks(12));

        terminal.type("Change @not").await("▸ @notes.txt");
        assertThat(terminal.press("Tab").send("please").await(KEYS))
                .contains("? Edit notes.txt +1 -1", "2 - two", "2 + three");
        assertThat(terminal.withColours())
                .containsPattern("\\[32m\\S*\\+ three")
                .containsPattern("\\[31m\\S*- two");
        terminal.press("y").await("$ touch unwanted");
        terminal.await(KEYS);

        assertThat(terminal.press("n").awaitRest("Changed notes.txt"))
                .containsOnlyOnce("❯ Change @notes.txt please")
                .containsSubsequence("✓ Read notes.txt  2 lines", "✓ Edit notes.txt", "⊘ Run touch unwanted  denied")
                .containsSubsequence("● It says three now.", "• \\u001b[2J stays text", "✓ Verified", " tokens (");
        assertThat(air.project().resolve("notes.txt")).hasContent("one\nthree\n");
        assertThat(air.project().resolve("unwanted")).doesNotExist();
    }

    private void isInterrupted(Tmux terminal) {
        model.then(Turn.text("A start that never ends").stalledMidway());

        terminal.paste("First line\nsecond line")
                .press("C-j")
                .send("third line")
                .await("● A start that");
        terminal.send("queued words").await("↳ queued words");
        String screen = terminal.press("Escape").await("■ Interrupted");

        assertThat(screen).containsOnlyOnce("A start that").contains("❯ queued words");
        assertThat(lastRequest().last().text()).isEqualTo("First line\nsecond line\nthird line");
        terminal.press("C-c", "Up", "Up", "Up").await("the history", text -> text.split("second line", -1).length == 3);
        terminal.press("C-c").awaitRest("");
    }

    private void isResizedWithWideCharacters(Tmux terminal) {
        terminal.type("漢字".repeat(15) + "🙂x").await("🙂x");
        assertThat(terminal.ask("#{cursor_x}")).isEqualTo("65");

        String narrow = terminal.resize(40, 20)
                .await("a narrower rule", text -> text.contains("\n" + "─".repeat(39) + "\n  direct"));
        assertThat(narrow).contains("■ Interrupted\n\n❯ " + "漢字".repeat(9) + "\n  " + "漢字".repeat(6) + "🙂x\n─");
        assertThat(terminal.ask("#{cursor_x}")).isEqualTo("29");

        String wide = terminal.resize(100, 30).await("─".repeat(99));
        assertThat(wide).contains("■ Interrupted\n\n❯ " + "漢字".repeat(15) + "🙂x\n" + "─".repeat(99) + "\n  direct");
        terminal.press("C-c").awaitRest("");
    }

    private void compactsAndRestores(Tmux terminal) {
        model.then(Turn.text("The notes count to three.")).then(Turn.text("Gladly."));

        terminal.send("/compact").awaitRest("✓ Compacted");
        terminal.send("Thanks").awaitRest("Gladly.");
        assertThat(lastRequest().rawBody())
                .contains("The notes count to three.")
                .doesNotContain("touch unwanted");

        assertThat(terminal.send("/restore").await(KEYS)).contains("2 - three", "Restore 1 file?");
        terminal.press("y").await("this profile's own question", text -> text.contains("Allow?  " + KEYS));
        terminal.press("y").await("✓ Restored notes.txt");
        assertThat(air.project().resolve("notes.txt")).hasContent("one\ntwo\n");
    }

    private void stopsTheSchedulerAtItsOwnQuestion(Tmux terminal) {
        model.then(call("task_create", "{'tasks': [{'id': 'a', 'title': 'a'}]}"))
                .then(Turn.text("Planned."));
        terminal.send("Plan").await(KEYS);
        terminal.type("oops, no").await("❯ oops, no");
        assertThat(terminal.press("C-c").await(KEYS)).contains("? workspace.");
        terminal.press("Escape").awaitRest("The workers stop");
    }

    @Slow
    @Test
    void tasksGoOnInDirectModeAndAnotherTerminalWatches() {
        var direct = new CompletableFuture<Void>();
        Disk.replace(air.project().resolve("make.sh"), "echo made > made.txt");
        model.otherwise(request -> {
            if (request.messages().get(0).text().startsWith("Task: ")) {
                direct.join();
                return request.replies() == 0 ? shell("sh make.sh") : Turn.text("I made it.");
            }
            return switch (request.replies()) {
                case 0 -> call("task_create", "{'tasks': [{'id': 'maker', 'title': 'Make a file'}]}");
                case 1 -> Turn.text("Planned.");
                case 2 -> write("mine.txt", "mine");
                default -> Turn.text("Answer " + request.replies());
            };
        });
        air.with("AIR_MODEL", "anthropic/m");

        try (var terminal = new Tmux(air, "tasks", 90, 30, "air", "--delegate");
                var watcher = new Tmux(air, "hud", 90, 30, "air", "hud")) {
            terminal.awaitRest("delegate · anthropic/m");
            terminal.send("Make it").awaitRest("maker  Make a file  executor: thinking");
            watcher.await("maker  Make a file  executor: thinking");

            terminal.send("/direct").send("Write mine").awaitRest("Changed mine.txt");
            direct.complete(null);

            assertThat(terminal.await(KEYS)).contains("? maker  Run", "$ sh make.sh", "Allow for maker?");
            terminal.press("Escape").await("/tasks run asks again");
            terminal.send("/tasks run").await(KEYS);
            terminal.press("y").awaitRest("Merged made.txt");
            terminal.send("/tasks retry maker").await("the task maker has ended for good");
            terminal.send("And now?").awaitRest("Answer 4");

            assertThat(air.project().resolve("made.txt")).hasContent("made");
            assertThat(lastRequest().last().text())
                    .contains("maker (Make a file): completed", "I made it.", "And now?");
            assertThat(watcher.await("Answer 4"))
                    .containsSubsequence(
                            "❯ Make it", "❯ Write mine", "✓ Write mine.txt", "✓ maker", "direct · anthropic/m");
            assertThat(watcher.press("q").await("exit ")).endsWith("exit 0, modes restored");

            terminal.programs().forEach(ProcessHandle::destroy);
            assertThat(terminal.await("exit "))
                    .endsWith("exit 143, modes restored")
                    .doesNotContain("Ask anything");
        } finally {
            direct.complete(null);
        }
    }

    @Test
    void aDumbTerminalGetsLinesAndAQuestionOutlastsLeaving() {
        model.then(call("frames_next", "{}"))
                .then(Turn.text("Let me run it.")
                        .andCall("shell_run", "{\"command\": \"sh -c 'uname > ran'; ./missing\"}"))
                .then(Turn.text("It ran."))
                .then(Turn.text("Never finished").stalledMidway());
        air.with("AIR_MODEL", "anthropic/m").installing(FRAME_CATCHER);

        try (var terminal = new Tmux(air, "left", 90, 30, "NO_COLOR=1", "air")) {
            terminal.awaitRest("");
            terminal.send("Run it").await(KEYS);
            assertThat(lastRequest().results().get(0).text())
                    .contains("frame_id", "duration_ms", "dropped_frame_count");
            assertThat(terminal.withColours()).doesNotContain("\u001b");
            assertThat(terminal.press("C-d").await("exit 0")).contains("or for: air approve call_");
        }
        try (var terminal = new Tmux(air, "dumb", 120, 30, "TERM=dumb", "air", "--continue")) {
            assertThat(terminal.await("Allow? y: yes")).containsSubsequence("❯ Run it", "● Let me run it.", "$ sh -c");
            terminal.send("y").await("It ran.");
            terminal.await("the prompt", text -> text.endsWith(") >"));
            terminal.send("More");
            Team.await(() -> model.requests().size() == 4);
            terminal.press("C-c").await("■ Interrupted");

            assertThat(terminal.press("C-d").await("exit 0"))
                    .contains("exit 127")
                    .doesNotContain("───");
            assertThat(terminal.withColours()).doesNotContain("\u001b");
        }
        assertThat(air.project().resolve("ran")).exists();
        assertThat(air.run("tui").expect(2).err()).contains("needs a terminal", "air run");
    }

    private ModelRequest lastRequest() {
        List<ModelRequest> requests = model.requests();
        return requests.get(requests.size() - 1);
    }
}
