package air.agent;

import static air.agent.Hosts.checks;
import static air.agent.Hosts.prompt;
import static air.agent.Hosts.shell;
import static air.agent.Hosts.status;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest extends GateFixture {

    @Test
    void aRunThatChangesNothingIsNotVerified() {
        start("failure");
        model.then(Turn.call("fs_read", "{\"path\": \"absent\"}")).then(shell("echo a > a; rm a"));

        JsonNode result = run(prompt("Look"));

        assertThat(status(result)).isEqualTo("completed");
        assertThat(checks(result)).isEmpty();
    }

    @Test
    void aFailureGoesBackAndItsFixCompletes() {
        start("failure");
        model.then(shell("touch note")).then(DONE).then(shell("echo " + PASSES + " > cases/even"));

        JsonNode result = run(prompt("Fix it"));

        assertThat(model.requests().get(2).last().text()).contains("round 1 of 3", "test failed: even");
        assertThat(status(result)).isEqualTo("completed");
        assertThat(checks(result)).containsExactly("own.check passed");
    }

    @Test
    void theModelsWordRunsOutAfterThreeRounds() {
        start("failure");
        model.then(shell("touch note"));

        JsonNode result = run(prompt("Fix it"));

        assertFails(result, "own.check");
        assertThat(model.requests()).hasSize(5);
        assertThat(checks(result)).containsExactly("own.check failed");
    }

    @Test
    void aPassOfTheModelsDoesNotHoldForALaterTree() {
        start(host().setting("agent.max_rounds", "0"), PASSES);
        model.then(Turn.call("own_check", "{}")).then(shell("echo 'echo broken header >&2; exit 1' > build.sh"));

        assertFails(run(prompt("Tidy up")), "broken header");
    }

    @Test
    void aVerifierThatFailedForTheModelOpensTheGateWithNoChange() {
        start(host().setting("agent.max_rounds", "0"), "failure");
        model.then(Turn.call("own_check", "{}"));

        assertFails(run(prompt("Fix it")), "own.check");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rm note                   | own.check
            rm cases/even             | even failed during this run or earlier, and no longer ran
            echo skipped > cases/even | even failed during this run or earlier, and no longer ran
            rm -r cases build.sh      | even failed during this run or earlier, and no longer ran
            """)
    void aFailureCannotBeUndoneRemovedOrSkipped(String evasion, String reason) {
        start(host().setting("agent.max_rounds", "1"), "failure");
        model.then(shell("touch note")).then(DONE).then(shell(evasion));

        assertFails(run(prompt("Fix it")), reason);
    }

    @ParameterizedTest
    @CsvSource({"true, verification skipped", "false, own.check passed;tests skipped"})
    void whatCannotBeTestedCompletesOnlyWithTheFallback(boolean nothingApplies, String expected) {
        air = host().start();
        air.write(nothingApplies ? "readme" : "build.sh", "");
        model.then(shell("touch a")).then(DONE).then(shell("touch b"));

        JsonNode allowed = run(prompt("Add a"));
        JsonNode refused = run(prompt("Add b").put("fallback_allowed", false));

        assertThat(status(allowed)).isEqualTo("completed");
        assertThat(checks(allowed)).containsExactly(expected.split(";", -1)).isEqualTo(checks(refused));
        assertThat(allowed.path("verification").toString()).contains("Risk: ");
        assertFails(refused, "fallback_allowed is off");
    }

    @Test
    void onlyTheUserLearnsHowToBeRidOfAFailedTest() {
        start(host().setting("agent.max_rounds", "1"), "failure");
        air.check("{}");
        model.then(shell("rm cases/even"));

        JsonNode result = run(prompt("Remove it"));

        assertThat(air.notices()).anyMatch(notice -> notice.contains("run `air check` yourself"));
        assertThat(result.toString()).contains("no longer ran").doesNotContain("air check");
        assertThat(model.requests()).noneMatch(request -> request.last().text().contains("air check"));
    }

    @Test
    void theFallbackExcusesNoBuildThatFailedEvenIfItIsThenRemoved() {
        air = host().setting("agent.max_rounds", "1").start();
        air.write("build.sh", "");
        model.then(shell("echo false > build.sh")).then(DONE).then(shell("rm build.sh"));

        assertFails(run(prompt("Change it")), "no longer applies");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rm -r cases", "rm build.sh"})
    void testsThatAnEarlierCheckRanMustNotAllVanish(String removal) {
        start(host().setting("agent.max_rounds", "0"), PASSES);
        air.check("{}");
        model.then(shell(removal));

        assertFails(run(prompt("Tidy up")), "has run tests in this project before");
    }

    @Test
    void testsThatAreAllSkippedAreNotAProjectWithoutTests() {
        start(host().setting("agent.max_rounds", "0"), "failure");
        model.then(shell("echo skipped | tee cases/*"));

        assertFails(run(prompt("Fix it")), "all skipped");
    }

    @Test
    void theCMakeFileThatTheModelReadShowsThatThereWereTests() {
        air = host().setting("agent.max_rounds", "0").start();
        air.write("CMakeLists.txt", "project(p)\nadd_test(NAME runs COMMAND p)\n");
        model.then(Turn.call("fs_read", "{\"path\": \"CMakeLists.txt\"}")).then(shell("echo > CMakeLists.txt"));

        assertFails(run(prompt("Fix it")), "had tests in CMakeLists.txt");
    }

    @Test
    void anUntrustedVerifierFailsTheRunAtOnce() {
        Hosts.capability(
                folder.resolve("project/.air/shared/capabilities"),
                "own",
                VERIFIER.replace("'{{capability_dir}}/check.sh'", "build.sh"));
        start(Hosts.in(folder, model).consenting(), PASSES);
        model.then(shell("touch note"));

        assertFails(run(prompt("Change it")), "air trust");
        assertThat(model.requests()).hasSize(2);
    }

    @Test
    void aVerifierThatCannotStartIsNoExcuse() {
        Path broken = Hosts.capability(folder, "own", VERIFIER.replace("[sh, ", "[no-such-program, "));
        start(Hosts.in(folder, model).capability(broken).consenting().setting("agent.max_rounds", "0"), PASSES);
        model.then(shell("touch note"));

        assertFails(run(prompt("Change it")), "no-such-program");
    }

    @Test
    void aProjectsOwnCommandsWaitForTrust() {
        Hosts.write(folder.resolve("project/.air/shared/config.yaml"), "agent: {verify: [touch ran]}");
        start(PASSES);
        model.then(shell("touch note"));

        assertThat(checks(run(prompt("Change it")))).containsExactly("own.check passed");
        assertThat(air.projectRoot().resolve("ran")).doesNotExist();
    }

    @Test
    void anUntrustedProjectCannotHideAChangeFromTheGate() {
        Hosts.write(folder.resolve("project/.air/shared/config.yaml"), "verify: {ignore: ['**']}");
        start(PASSES);
        model.then(shell("touch note"));

        assertThat(checks(run(prompt("Change it")))).containsExactly("own.check passed");
    }

    @Test
    void aTypedCommandAlwaysRunsWithoutAQuestionAndWhatItWritesIsNoChange() {
        air = Hosts.in(folder, model).permissions("careful").start();
        String line = "echo a,b >> ran.log";

        JsonNode first = run(prompt("Look").put("verify", line));
        JsonNode second = run(prompt("Look again").put("verify", line));

        for (JsonNode result : List.of(first, second)) {
            assertThat(checks(result)).containsExactly(line + " passed");
            assertThat(result.path("changed_files")).isEmpty();
        }
        assertThat(air.select("SELECT DISTINCT input_json ->> 'timeout_ms' AS ms FROM tool_runs")
                        .toString())
                .isEqualTo("[{\"ms\":2147483647}]");
    }

    @Test
    void theConfiguredCommandsReplaceTheVerifiersAndTheirErrorsReachTheModel() {
        Hosts.write(folder.resolve("home/config.yaml"), """
                agent:
                  max_rounds: 1
                  verify: ["true", "seq 50000; echo 'm.cpp:8:2: error: boom'; seq 50000; false", "touch never"]
                """);
        start(PASSES);
        model.then(shell("touch note"));

        JsonNode result = run(prompt("Change it"));

        assertFails(result, "exited with 1");
        assertThat(checks(result)).hasSize(2).startsWith("true passed");
        assertThat(model.requests().get(2).last().text())
                .contains("m.cpp:8:2: error: boom\n")
                .hasSizeLessThan(5000);
    }

    @ParameterizedTest
    @CsvSource({"'...   Passed', completed", "'...***Skipped', failed", "'...***Not Run (Disabled)', failed"})
    void aTestThatFailedUnderACommandsCTestHasToPass(String later, String expected) {
        air = host().setting("agent.max_rounds", "1").start();
        air.write("out", "1/1 Test #1: even count ...***Failed    0.00 sec\n");
        model.then(DONE).then(shell("echo '1/1 Test #1: even count " + later + "   0.00 sec' > out"));

        assertThat(status(run(prompt("Fix it").put("verify", "cat out; ! grep -q Failed out"))))
                .isEqualTo(expected);
    }

    @Test
    void aPassOnATreeThatWasEditedMeanwhileDoesNotCount() {
        start(host().setting("agent.max_rounds", "0"), PASSES);
        air.write("build.sh", "echo 'echo edited >&2; false' > next; mv next build.sh");
        model.then(shell("touch note"));

        assertFails(run(prompt("Change it")), "edited");
    }

    @Test
    void aTreeThatNeverSettlesFailsWithAdvice() {
        start(PASSES);
        air.write("stamp", "");
        air.write("build.sh", "echo again >> stamp");
        model.then(shell("touch note"));

        assertFails(run(prompt("Change it")), "verify.ignore");
    }

    @ParameterizedTest
    @CsvSource({"true, completed", "false, failed"})
    void eachVerifierIsAskedForOnce(boolean secondApproved, String expected) {
        Path second = Hosts.capability(folder, "second", """
                tools: [{name: second.lint, description: Lints., command: [touch, linted]}]
                verifiers: [{tool: second.lint, kind: lint, when_exists: [build.sh]}]
                """);
        start(Hosts.in(folder, model).capability(verifier()).capability(second).permissions("careful"), PASSES);
        air.write("build.sh", "touch built");
        model.then(shell("touch note"));

        JsonNode result = run(prompt("Change it"));
        for (String tool : List.of("shell.run", "own.check", "second.lint")) {
            assertThat(air.approvals())
                    .extracting(held -> held.path("tool_name").asText())
                    .containsExactly(tool);
            air.answer(result.path("approval_id").asText(), secondApproved || !tool.equals("second.lint"));
            result = air.command("chain resume", "{}").json();
        }

        assertThat(status(result)).isEqualTo(expected);
        assertThat(result.path("changed_files").toString()).isEqualTo("[\"note\"]");
    }
}
