package air.agent;

import static air.agent.Hosts.checks;
import static air.agent.Hosts.prompt;
import static air.agent.Hosts.shell;
import static air.agent.Hosts.status;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the gate holds a run to, from before it and from outside its own checks. */
class GateHistoryTest extends GateFixture {

    private static final String EVEN_FAILED = "2/2 Test #2: even .....***Failed    0.00 sec\n";
    private static final String NO_TESTS = "echo 'No tests were found!!!' >&2";

    @Test
    void aContinuedRunAnswersForTheFailedOnesUntilOneCompletes() {
        start(host().setting("agent.max_rounds", "1"), "failure");
        model.then(shell("touch note"));
        assertFails(run(prompt("Fix it")), "own.check");

        assertFails(run(again()), "own.check");
        model.then(shell("rm cases/even"));
        assertFails(run(again()), "even failed during this run or earlier");

        model.then(DONE).then(shell("echo " + PASSES + " > cases/even"));
        assertThat(checks(run(again()))).containsExactly("own.check passed");
        assertThat(checks(run(again()))).isEmpty();
    }

    @Test
    void theChangesOfARunThatNeverReachedTheGateAreVerified() {
        start(Hosts.in(folder, model).capability(verifier()).setting("agent.max_rounds", "0"), "failure");
        model.then(Turn.call("fs_write", "{\"path\": \"note\", \"content\": \"\"}"))
                .then(shell("env"));
        assertThat(status(run(prompt("Fix it")))).isEqualTo("suspended");

        assertFails(run(again()), "own.check");
    }

    @Test
    void anEarlierCommandHoldsWithItsFailedTestsUntilAnotherIsGiven() {
        startWithoutRounds("failure");
        air.write("out", EVEN_FAILED);
        String line = "cat out; ! grep -q Failed out";
        assertFails(run(prompt("Fix it").put("verify", line)), line);

        assertFails(run(again()), line);
        air.write("out", "");
        assertFails(run(again()), "even failed during this run or earlier");
        assertThat(checks(run(again().put("verify", "true")))).containsExactly("true passed");
    }

    @ParameterizedTest
    @CsvSource({"rm cases/even,", "echo skipped > cases/even,", "rm cases/even, true"})
    void aTestThatFailedInTheLastCheckMustRunAgain(String evasion, String verify) {
        startWithoutRounds("failure");
        air.check("{}");
        air.write("build.sh", "false");
        air.check("{}");
        model.then(shell(": > build.sh; " + evasion));

        assertFails(
                run(prompt("Fix it").put("verify", verify).removeNulls()), "even failed during this run or earlier");
        assertFails(run(again()), "even failed during this run or earlier");
    }

    @Test
    void aCheckAfterTheUserHasRemovedATestSettlesIt() throws IOException {
        startWithoutRounds("failure");
        air.check("{}");
        Files.delete(air.projectRoot().resolve("cases/even"));
        air.check("{}");
        model.then(shell("touch note"));

        assertThat(checks(run(prompt("Go on")))).containsExactly("own.check passed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                EVEN_FAILED,
                "\t  2 - even (Failed)\n",
                "2/2 Test #2: even ...Subprocess aborted***Exception:   0.01 sec\n"
            })
    void aTestThatFailedInTheModelsShellMustRunAgain(String output) {
        startWithoutRounds("failure");
        air.write("ctest", "printf '" + output + "'");
        model.then(shell("sh ctest")).then(shell("rm cases/even"));

        assertFails(run(prompt("Fix it")), "even failed in the shell");
    }

    @Test
    void aTestThatOnlyTheShellRunsMayPassThereAndAnOldLogIsNoFailure() {
        startWithoutRounds(PASSES);
        air.write("ci.log", EVEN_FAILED.replace("even", "ancient"));
        air.write("ctest", "echo \"1/1 Test #1: other ....$1    0.00 sec\"");
        model.then(shell("cat ci.log; touch note"))
                .then(shell("sh ctest '***Failed'"))
                .then(shell("sh ctest '   Passed'"));

        assertThat(checks(run(prompt("Fix it")))).containsExactly("own.check passed");
    }

    @Test
    void aCTestWithoutTestsIsAGapUntilTheProjectHasHadSome() {
        startWithoutRounds(PASSES);
        ObjectNode options = prompt("Tidy up").put("verify", "sh suite");
        air.write("suite", NO_TESTS);
        assertThat(checks(run(options))).containsExactly("sh suite passed", "tests skipped");
        air.write("suite", "echo '1/1 Test #1: even ....   Passed    0.00 sec'");
        assertThat(checks(run(options))).containsExactly("sh suite passed");

        air.write("suite", NO_TESTS);
        assertFails(run(options), "sh suite has run tests in this project before");
    }

    @Test
    void aCTestWhoseTestsTheModelRemovedIsNoPass() {
        startWithoutRounds(PASSES);
        air.write("CMakeLists.txt", "add_test(NAME runs COMMAND p)\n");
        model.then(Turn.call("fs_read", "{\"path\": \"CMakeLists.txt\"}")).then(shell("echo > CMakeLists.txt"));

        assertFails(run(prompt("Fix it").put("verify", NO_TESTS)), "had tests in CMakeLists.txt");
    }

    @Test
    void aPassNamesTheTestsThatAreSkippedOrGone() {
        startWithoutRounds(PASSES);
        air.write("cases/zero", PASSES);
        air.check("{}");
        model.then(shell("rm cases/zero; echo skipped > cases/even"));

        JsonNode result = run(prompt("Tidy up"));

        assertThat(status(result)).isEqualTo("completed");
        assertThat(result.at("/verification/0/notes").asText())
                .isEqualTo("1 test passed; skipped: even; ran earlier, but not now: zero");
    }

    private void startWithoutRounds(String even) {
        start(host().setting("agent.max_rounds", "0"), even);
    }

    private static ObjectNode again() {
        return prompt("Try again").put("continue", true);
    }
}
