package air.doctor;

import static air.doctor.Machine.capability;
import static air.doctor.Machine.checking;
import static air.doctor.Machine.issues;
import static air.doctor.Machine.text;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.CommandOutput;
import air.testkit.TestHost;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixTest {
    private static final String FIX = "{\"fix\": true}";

    private Machine machine;

    @BeforeEach
    void makeMachine(@TempDir Path folder) throws IOException {
        machine = new Machine(folder);
    }

    @Test
    void onePackageIsInstalledOnceForAllThatNeedIt() throws IOException {
        machine.aptInstalls("3.25.1", "saw", "plane");
        try (TestHost air = machine.host()
                .plugin(needingSaw())
                .plugin(capability("b", "programs: [{name: saw}, {name: plane, install: {apt: tools}}]"))
                .consenting()
                .start()) {
            CommandOutput before = air.command("doctor", "{}");
            assertThat(before.json().findValuesAsText("fix_available")).containsExactly("true", "true", "true");
            assertThat(before.lines())
                    .filteredOn(line -> line.endsWith("apt-get install tools"))
                    .hasSize(1);
            assertThat(machine.runs()).isEmpty();

            CommandOutput output = air.command("doctor", FIX);

            assertThat(output.succeeded()).isTrue();
            assertThat(text(output.json(), "status")).isEqualTo("fixed");
            assertThat(issues(output)).isEmpty();
            assertThat(output.warnings()).singleElement().asString().endsWith("apt-get install -y tools");
            assertThat(machine.runs()).containsExactly("apt-get install -y tools");
            air.events()
                    .assertInOrder(
                            "doctor.fix.started",
                            "permission.decision.recorded",
                            "tool.completed",
                            "doctor.fix.completed",
                            "doctor.run.completed")
                    .assertNone("doctor.fix.failed");
            assertThat(air.events().payloads("doctor.fix.completed"))
                    .hasSize(3)
                    .extracting(fix -> text(fix, "issue_id"))
                    .isSubsetOf(air.events().payloads("doctor.issue.found").stream()
                            .map(issue -> text(issue, "issue_id"))
                            .toList());
        }
    }

    @Test
    void aCommandThatSucceedsIsNoFixWhileTheIssueStays() throws IOException {
        machine.aptInstalls("2.8", "saw");
        try (TestHost air = machine.host().plugin(needingSaw()).consenting().start()) {
            CommandOutput output = air.command("doctor", FIX);

            assertThat(text(failure(air, output), "message")).contains("still there");
            assertThat(output.json().at("/issues/0/message").asText()).endsWith("is 2.8");
        }
    }

    @Test
    void aCommandThatFailsIsLeftToTheUser() throws IOException {
        machine.program("apt-get", "echo a password is required >&2; exit 1");
        try (TestHost air = machine.host().plugin(needingSaw()).consenting().start()) {
            assertThat(text(failure(air, air.command("doctor", FIX)), "message"))
                    .contains("exited with 1: a password is required", "type: ")
                    .endsWith("apt-get install tools");
        }
    }

    @ParameterizedTest
    @CsvSource({"default, --yes", "read-only, --permissions"})
    void aDeniedFixSaysHowToAllowIt(String profile, String advice) throws IOException {
        machine.aptInstalls("3.0", "saw");
        try (TestHost air =
                machine.host().plugin(needingSaw()).permissions(profile).start()) {
            JsonNode error = failure(air, air.command("doctor", FIX));

            assertThat(text(error, "kind")).isEqualTo("permission_error");
            assertThat(text(error, "message")).contains(advice);
            assertThat(machine.runs()).isEmpty();
        }
    }

    @Test
    void withoutTheShellToolTheUserIsToldWhatToType() throws IOException {
        machine.aptInstalls("3.0", "saw");
        try (TestHost air =
                machine.withoutShellTool().plugin(needingSaw()).consenting().start()) {
            assertThat(text(failure(air, air.command("doctor", FIX)), "message"))
                    .contains("shell.run")
                    .endsWith("apt-get install tools");
        }
    }

    @Test
    void aHealthChecksFixKeepsItsArguments() throws IOException {
        machine.program("mark", ": > \"$1\"");
        TestJar plugin = checking("a", """
                Files.exists(r.projectRoot().resolve("it's $HERE; *"))
                        ? List.of()
                        : List.of(HealthIssue.of(HealthIssue.Severity.WARNING, "unmarked").fixedBy(List.of("mark", "it's $HERE; *")))""");
        try (TestHost air = machine.host().plugin(plugin).consenting().start()) {
            assertThat(air.command("doctor", "{}").succeeded()).isTrue();

            assertThat(text(air.command("doctor", FIX).json(), "status")).isEqualTo("fixed");
            assertThat(air.projectRoot().resolve("it's $HERE; *")).exists();
        }
    }

    private static TestJar needingSaw() {
        return capability("a", "programs: [{name: saw, check: [saw], version: '>=3', install: {apt: tools}}]");
    }

    /** The recorded error of the one fix, which the result has too. */
    private static JsonNode failure(TestHost air, CommandOutput output) {
        JsonNode error = air.events()
                .assertNone("doctor.fix.completed")
                .single("doctor.fix.failed")
                .payload()
                .path("error");
        assertThat(output.succeeded()).isFalse();
        assertThat(text(output.json(), "status")).isEqualTo("issues_found");
        assertThat(output.json().at("/fixes/0/error")).isEqualTo(error);
        return error;
    }
}
