package air.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.shell.ShellPlugin;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chains that need no model. */
class ChainsTest {

    @TempDir
    private Path folder;

    private TestHost air;

    @BeforeEach
    void start() {
        air = TestHost.in(folder)
                .builtIn(Path.of("target/classes"))
                .builtIn(codeOf(ShellPlugin.class))
                .consenting()
                .start();
    }

    @AfterEach
    void stop() {
        try (TestHost closing = air) {
            air.assertReplayable();
        }
    }

    @Test
    void branchesOnAnOutputAndPrints() {
        CommandOutput output = run("""
                - {id: probe, handler: tools, tool: shell.run, input: {command: exit 3},
                   transition: {by: "{{probe.exit_code}}", branches: [{when: 0, goto: end}, {when: 3, goto: tell}]}}
                - {id: skipped, handler: raise_error, message: not here}
                - {id: tell, handler: noop, print: "{{input.who}} got {{probe.exit_code}}{{probe.absent}}"}
                """, "{\"who\": \"{{run.request_id}}\"}");

        assertThat(output.streamed()).isEqualTo("{{run.request_id}} got 3\n");
        assertThat(output.json().path("status").asText()).isEqualTo("completed");
    }

    @Test
    void aCommandThatFailsFailsItsStepUnlessThatIsAllowedAndKeepsItsOutput() {
        CommandOutput output = run("""
                - {id: probe, handler: tools, tool: shell.run, input: {command: exit 2}, allow_failed_result: true}
                - {id: test, handler: tools, tool: shell.run, input: {command: "printf broken; exit 3"},
                   transition: {by: "{{test.stdout}}", branches: [{goto: ship}], on_failure: stop}}
                - {id: ship, handler: noop, transition: {branches: [{goto: end}]}}
                - {id: stop, handler: raise_error, message: "{{probe.exit_code}} {{test.stdout}}; {{error.message}}"}
                """, "{}");

        assertThat(output.json().at("/error/message").asText())
                .isEqualTo("2 broken; the command of the step test exited with 3: broken");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {when: 0, goto: end} |                            | failed
            {when: 3, goto: end} |                            | completed
            {goto: end}          |                            | completed
            {when: 0, goto: end} | - {id: go, handler: noop}  | completed
            """)
    void aFailedResultNeedsABranchOrAStepBelow(String branch, @Nullable String below, String status) {
        String steps = """
                - {id: probe, handler: tools, tool: shell.run, input: {command: exit 3},
                   transition: {by: "{{probe.exit_code}}", branches: [%s]}}
                %s""".formatted(branch, below == null ? "" : below);

        assertThat(run(steps, "{}").json().path("status").asText()).isEqualTo(status);
    }

    @Test
    void retriesThenTakesTheWayOutWithTheError() {
        CommandOutput output = run("""
                - {id: slow, handler: tools, tool: shell.run, input: {command: "echo >> tries; sleep 30"},
                   timeout: 700ms, retry_on_failure: 1, transition: {on_failure: give_up}}
                - {id: give_up, handler: raise_error, message: "gave up: {{error.kind}}"}
                """, "{}");

        assertThat(output.json().at("/error/message").asText()).isEqualTo("gave up: timeout");
        assertThat(air.events().payloads("engine.step_failed"))
                .extracting(event -> event.path("task_id").asText() + event.path("retry"))
                .containsExactly("slow0", "slow1", "give_up0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"printf %s {{input.text}}", "printf %s \\\"{{input.text}}\\\"", "printf %s '{{input.text}}'"})
    void aValueStaysTextInAShellLine(String line) {
        CommandOutput output = run(
                "- {id: echo, handler: tools, tool: shell.run, input: {command: \"" + line
                        + "\"}, print: '{{echo.stdout}}'}",
                "{\"text\": \"a'b\\\"; $(touch made) \\\\ *\"}");

        assertThat(output.streamed()).isEqualTo("a'b\"; $(touch made) \\ *\n");
        assertThat(output.json().path("changed_files")).isEmpty();
    }

    @Test
    void aLoopEndsAtItsLimitAndTheJournalKeepsTheNewest() {
        JsonNode result = run("- {id: spin, handler: noop, transition: {branches: [{goto: spin}]}}", "{}")
                .json();
        String request = "{\"request\": \"" + result.path("request_id").asText() + "\"";

        assertThat(result.at("/error/message").asText()).contains("10,000 steps");
        JsonNode journal = air.command("journal", request + "}").json();
        assertThat(journal).hasSize(500);
        assertThat(journal.path(499).path("kind").asText()).isEqualTo("chain_failed");
        assertThat(air.command("journal", request + ", \"all\": true}").json()).hasSize(20_002);
    }

    @Test
    void aStoredTextIsCappedBetweenCharactersAndALiveOneIsWhole() {
        String text = "é".repeat(10_000);

        assertThat(run("- {id: tell, handler: noop, print: '{{input.text}}'}", "{\"text\": \"" + text + "\"}")
                        .streamed())
                .isEqualTo(text + "\n");
        String stored =
                air.events().single("engine.print").payload().path("content").asText();
        assertThat(stored).matches("é+…\\[truncated]");
        assertThat(stored.getBytes(UTF_8)).hasSizeBetween(16_383, 16_384);
    }

    @Test
    void everyMistakeIsReportedWithItsLineAndNothingRuns() {
        String steps = """
                - {id: first, handler: tools, tool: shell.run, input: {command: touch made}}
                - {id: first, handler: tool}
                - {id: third, handler: tools, tool: shel.run, retry_on_failur: 1, transition: {on_failure: frist}}
                - {id: fourth, handler: noop, prompt: "{{fifth.text}}", transition: {branches: [{when: done, goto: end}]}}
                - {id: sixth, handler: tools, tool: shell.run, input: {command: "echo $(echo {{input.x}})"}}
                - {id: seventh, handler: tools, tool: shell.run, input: {cmd: x}}
                """;

        assertThatThrownBy(() -> run(steps, "{}"))
                .hasMessageContainingAll(
                        "chain.yaml:4:8: the step first stands twice",
                        "did you mean tools?",
                        "did you mean shell.run?",
                        "did you mean retry_on_failure?",
                        "did you mean first?",
                        "{{fifth}} is no step",
                        "noop takes no prompt",
                        "never ends with done",
                        "cannot be quoted safely",
                        "shell.run takes no input cmd, only command, ",
                        "shell.run needs the input command");
        air.events().assertNone("engine.chain_started");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            steps: [{id: end, handler: noop}] | cannot be named end
            steps: @                          | @
            """)
    void validationGivesEachMistakeAsAnObject(String secondLine, String message) {
        air.write("chain.yaml", "id: test\n" + secondLine);

        JsonNode verdict =
                air.command("chain validate", "{\"chain\": \"chain.yaml\"}").json();

        assertThat(verdict.path("status").asText()).isEqualTo("failed");
        assertThat(verdict.path("mistakes")).singleElement().satisfies(mistake -> {
            assertThat(mistake.fieldNames()).toIterable().containsExactly("file", "line", "column", "message");
            assertThat(mistake.path("file").asText()).endsWith("chain.yaml");
            assertThat(mistake.path("line").asInt()).isEqualTo(2);
            assertThat(mistake.path("message").asText()).contains(message);
        });
    }

    @Test
    void aProjectsChainWaitsForTrustAndAChainWithoutAModelSaysHowToSetOne() {
        air.write(".air/shared/chains/theirs.yaml", "{id: theirs, steps: [{id: a, handler: noop}]}");

        assertThat(air.command("chain list", "{}").json().path(0).fieldNames())
                .toIterable()
                .containsExactly("id", "state", "description", "file");
        for (String name : List.of("theirs", ".air/shared/chains/theirs.yaml")) {
            assertThatThrownBy(() -> air.command("chain run", "{\"chain\": \"" + name + "\"}"))
                    .hasMessageContaining("air trust");
        }
        assertThatThrownBy(() -> run("- {id: ask, handler: chat_completion, prompt: Hello}", "{}"))
                .satisfies(
                        error -> assertThat(error.getMessage()).hasLineCount(3).contains("AIR_MODEL"));
    }

    private CommandOutput run(String steps, String input) {
        air.write("chain.yaml", "\uFEFFid: test\r\nsteps:\r\n" + steps);
        return air.command("chain run", "{\"chain\": \"chain.yaml\", \"input\": " + input + "}");
    }

    static Path codeOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
