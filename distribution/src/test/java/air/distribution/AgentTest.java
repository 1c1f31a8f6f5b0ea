package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code air run} at the command line, with the real C++ tools. */
@Execution(ExecutionMode.CONCURRENT)
class AgentTest {

    private static final String SOURCE = "src/median.cpp";
    private static final String CMAKE = "CMakeLists.txt";
    private static final Turn DONE = Turn.text("Fixed. All tests pass.");

    private final ScriptedModel model = ScriptedModel.start().otherwise(request -> DONE);
    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder).inThisJvm().rooted().with("AIR_MODEL", "anthropic/scripted");
        model.variables().forEach(air::with);
    }

    @AfterEach
    void stop() {
        try (model) {
            model.assertFinished();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic/scripted", "openai/scripted"})
    void aClaimOfSuccessFailsAndARealFixCompletes(String name) {
        useExample(1);
        change(SOURCE, "const auto middle", "const std::size_t middle");
        JsonNode claimed = air.run("run", "Fix the test", "--model", name, "--json")
                .expect(1)
                .json();

        assertThat(claimed.at("/verification/0/status").asText()).isEqualTo("failed");
        assertThat(lastRequest().last().text()).contains("even_count", "median({4, 1, 3, 2}) is 2, not 2.5");

        change(SOURCE, "]) / 2;", "]) / 2.0;");
        JsonNode fixed = air.json("run", "Fix the test", "--model", name);

        assertThat(Json.texts(fixed.path("changed_files"))).containsExactly(SOURCE);
        assertThat(fixed.at("/verification/0/notes").asText()).isEqualTo("2 tests passed");
        assertThat(fixed.path("session_id")).isNotEqualTo(claimed.path("session_id"));
        assertThat(model.requests().get(0).tokens())
                .as("the prompt and the tools, which must leave room in a window of 8,000")
                .isLessThan(4500);
    }

    @Slow
    @Test
    void removingTestsIsNoFix() {
        useExample(0);
        change(CMAKE, "enable_testing()", "");
        assertThat(air.run("run", "Fix the test").expect(1).err()).contains("had tests in test/median_test.cpp");

        model.then(edit(CMAKE, "add_executable", "enable_testing()\nadd_executable", read(CMAKE))
                .andCall("cpp_check", "{}"));
        change(CMAKE, "odd_count even_count", "odd_count");
        assertThat(air.run("run", "Fix the test", "--verify", "true").expect(1).err())
                .contains("even_count failed during this run");
    }

    @Slow
    @Test
    void aTestThatFailedUnderASanitizerHasToPassUnderIt() {
        useExample(0);
        change(
                SOURCE,
                "return (values[middle - 1] + values[middle]) / 2;",
                "volatile int big = 2147483647; big = big + 1; return (values[middle - 1] + values[middle]) / 2.0;");
        model.then(Turn.call("cpp_check", "{\"sanitize\": [\"undefined\"]}"));

        JsonNode result = air.run("run", "Fix the test", "--json").expect(1).json();

        assertThat(result.path("verification").findValuesAsText("status")).containsExactly("passed", "failed");
    }

    @Test
    void aRunThatCannotBeginLeavesNoSessionAndOneThatCanIsContinued() {
        air.run("run", " ").expect(2);
        air.run("run", "Hello", "--model", "nobody/scripted").expect(2);
        assertThat(air.json("session", "list")).isEmpty();

        assertThat(air.run("run", "Hello\nthere").expect(0).out()).isEqualTo("Fixed. All tests pass.\n");
        air.json("run", "Again", "--continue");

        assertThat(lastRequest().messages()).hasSize(3);
        assertThat(air.json("session", "list").findValuesAsText("title")).containsExactly("Hello");
    }

    @Slow
    @Test
    void aRunThatIsKilledWithinACompactionIsResumed() throws IOException, InterruptedException {
        Disk.replace(
                Disk.makeFolder(air.home()).resolve("config.yaml"), "providers: {anthropic: {context_window: 8000}}");
        Disk.replace(air.project().resolve("long.txt"), "one line of a long file\n".repeat(1000));
        var compacting = new CompletableFuture<ModelRequest>();
        model.contextWindow(8000).then(read("long.txt").usage(7000, 10, 0)).then(request -> {
            compacting.complete(request);
            return Turn.silence();
        });
        Process run = air.command("run", "Read it").start();
        try {
            assertThat(compacting.orTimeout(1, TimeUnit.MINUTES).join().toolNames())
                    .isEmpty();
        } finally {
            run.destroyForcibly().waitFor();
        }

        JsonNode resumed = air.json("resume");

        assertThat(resumed.path("status").asText()).isEqualTo("completed");
        assertThat(lastRequest().last().text()).contains("summary", "Read it");
        air.json("session", "verify");
        air.needs("sqlite3");
        assertThat(air.sql(resumed.path("session_id").asText(), "SELECT status FROM tasks ORDER BY rowid"))
                .containsExactly("interrupted", "completed");
    }

    private void useExample(int rounds) {
        air.needs("cmake", "c++");
        air.with("AIR_CONFIG_AGENT_MAX_ROUNDS", String.valueOf(rounds)).with("AIR_CONFIG_CPP_ANALYSIS", "false");
        air.other("cp", "-R", Air.INSTALL.resolve("docs/examples/median-failing") + "/.", ".")
                .expect(0);
    }

    private void change(String path, String from, String to) {
        model.then(read(path)).then(edit(path, from, to, Turn.empty()));
    }

    private static Turn read(String path) {
        return Turn.call("fs_read", Json.write(Json.object().put("path", path)));
    }

    private static Turn edit(String path, String from, String to, Turn after) {
        return after.andCall(
                "fs_edit",
                Json.write(
                        Json.object().put("path", path).put("old_string", from).put("new_string", to)));
    }

    private ModelRequest lastRequest() {
        return model.requests().get(model.requests().size() - 1);
    }
}
