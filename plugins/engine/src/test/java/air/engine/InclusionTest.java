package air.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.project.Disk;
import air.shell.ShellPlugin;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Chains within chains. */
class InclusionTest {
    private TestHost air;

    @BeforeEach
    void start(@TempDir Path folder) {
        Path offer = Disk.makeFolder(folder.resolve("offer"));
        Disk.replace(offer.resolve("capability.yaml"), """
                {id: offer, version: 1.0.0, spi: "1.0", description: Offers chains.,
                 contributes: {chains: [greet.yaml, looker.yaml, loop.yaml, checker.yaml]},
                 tools: [{name: offer.check, description: Fails., command: [sh, -c, exit 1]}],
                 verifiers: [{tool: offer.check, kind: test, when_exists: [chain.yaml]}],
                 commands: [{name: offer greet, chain: greet, input_schema: {type: object, properties: {who: {default: all}}}}]}""");
        Disk.replace(offer.resolve("greet.yaml"), """
                id: greet
                steps:
                  - {id: say, handler: tools, tool: shell.run, input: {command: "printf %s {{input.who}}"},
                     print: "hello {{say.stdout}}", transition: {branches: [{goto: end}]}}
                  - {id: never, handler: raise_error, message: not here}""");
        Disk.replace(offer.resolve("looker.yaml"), """
                id: looker
                role: reviewer
                steps:
                  - {id: write, handler: tools, tool: shell.run, input: {command: touch inner}, transition: {on_failure: end}}""");
        Disk.replace(offer.resolve("loop.yaml"), "{id: loop, steps: [{id: again, include: loop}]}");
        Disk.replace(offer.resolve("checker.yaml"), """
                id: checker
                steps:
                  - {id: check, handler: tools, tool: offer.check,
                     transition: {by: "{{check.status}}", branches: [{when: passed, goto: end}]}}""");
        air = TestHost.in(folder)
                .builtIn(Path.of("target/classes"))
                .builtIn(ChainsTest.codeOf(ShellPlugin.class))
                .capability(offer)
                .consenting()
                .start();
    }

    @AfterEach
    void stop() {
        air.close();
    }

    @Test
    void eachInclusionHasItsOwnInputAndStepsAndEndsAtTheNextStep() {
        CommandOutput output = run("""
                output: {said: "{{say.text}}", count: "{{say.count}}"}
                steps:
                  - {id: one, include: greet, input: {who: "{{input.who}}"}}
                  - {id: two, include: greet, input: {who: you}}
                  - {id: say, handler: noop, input: {text: "{{run.text}}", count: 2}}""");

        assertThat(output.streamed()).isEqualTo("hello a; b\nhello you\n");
        assertThat(output.json().path("output")).hasToString("{\"said\":\"hello you\",\"count\":2}");
    }

    @Test
    void theRoleOfAnIncludedChainHoldsForItsStepsAlone() {
        CommandOutput output = run("""
                steps:
                  - {id: look, include: looker}
                  - {id: write, handler: tools, tool: shell.run, input: {command: touch outer}}""");

        assertThat(output.json().path("changed_files")).hasToString("[\"outer\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"include: checker", "handler: tools, tool: offer.check"})
    void aFailedCheckThatNothingTakesUpFailsTheRun(String step) {
        JsonNode result =
                run("steps: [{id: a, " + step + "}, {id: b, handler: noop}]").json();

        assertThat(result.path("status").asText()).isEqualTo("failed");
        assertThat(result.at("/error/message").asText()).startsWith("offer.check ");
    }

    @Test
    void aManifestsCommandRunsItsChain() {
        assertThat(air.command("offer greet", "{}").streamed()).isEqualTo("hello all\n");
    }

    @Test
    void mistakesAreNamedBeforeAnythingRuns() {
        assertThatThrownBy(() -> run("steps: [{id: a, include: loop}]")).hasMessageContaining("loop -> loop");
        assertThatThrownBy(() -> run("output: '{{c}}'\nsteps: [{id: a, include: gret, print: hi}, {id: b}]"))
                .hasMessageContainingAll(
                        "did you mean greet?", "takes no print", "needs the key handler", "{{c}} is no step");
        air.events().assertNone("engine.chain_started");
    }

    private CommandOutput run(String chain) {
        air.write("chain.yaml", "id: test\n" + chain);
        return air.command("chain run", "{\"chain\": \"chain.yaml\", \"input\": {\"who\": \"a; b\"}}");
    }
}
