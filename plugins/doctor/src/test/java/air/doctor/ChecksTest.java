package air.doctor;

import static air.doctor.Machine.capability;
import static air.doctor.Machine.checking;
import static air.doctor.Machine.issues;
import static air.doctor.Machine.text;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.CommandOutput;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksTest {
    @TempDir
    private Path folder;

    private Machine machine;

    @BeforeEach
    void makeMachine() throws IOException {
        machine = new Machine(folder);
    }

    @Test
    void aHealthyMachinePassesAndTheReportIsKept() throws IOException {
        machine.program("make", "echo GNU Make 4.3");
        String needs = "programs: [{name: make, check: [make, --version], version: '>=3'}]";
        try (TestHost air = machine.host()
                .plugin(capability("a", needs))
                .plugin(capability("b", needs))
                .start()) {
            CommandOutput output = air.command("doctor", "{}");

            assertThat(output.succeeded()).isTrue();
            assertThat(output.json()).hasToString("{\"status\":\"passed\",\"issues\":[],\"fixes\":[]}");
            assertThat(output.lines())
                    .contains("ok        programs: make 4.3", "ok        plugins: a, b, doctor, shell")
                    .endsWith("All is well.");
            assertThat(machine.runs()).containsExactly("make --version");

            JsonNode started = air.events().payloads("doctor.run.started").get(1);
            JsonNode completed = air.events().payloads("doctor.run.completed").get(1);
            assertThat(List.of(text(started, "mode"), text(started, "trigger"), text(started, "run_id")))
                    .containsExactly("read_only", "manual", text(completed, "run_id"));
            assertThat(air.artifactText(text(completed, "report_artifact_id")).lines())
                    .containsExactlyElementsOf(output.lines());
            air.assertReplayable();
        }
    }

    @Test
    void eachProgramIsHeldAgainstEachNeed() throws IOException {
        machine.program("old", "echo old version 3.9.6");
        machine.program("broken", "echo no libfoo >&2; exit 127");
        machine.program("mute", "");
        try (TestHost air = machine.host()
                .plugin(capability("a", """
                        programs:
                          - {name: absent, install: {apt: absent}}
                          - {name: old, check: [old], version: ">=3.20"}
                          - {name: broken, check: [broken]}
                          - {name: mute, check: [mute], version: ">=1"}"""))
                .plugin(capability(
                        "b", "programs: [{name: absent, optional: true}, {name: old, check: [old], version: '>=3'}]"))
                .start()) {
            CommandOutput output = air.command("doctor", "{}");

            assertThat(output.succeeded()).isFalse();
            assertThat(issues(output))
                    .containsExactly(
                            "error a absent", "error a old", "error a broken", "warning b absent", "warning a mute");
            assertThat(output.json().findValuesAsText("fix_available")).containsOnly("false");
            assertThat(String.join("\n", output.lines()))
                    .contains(
                            "a needs absent, which is not on the PATH",
                            "a needs old >=3.20, but",
                            "is 3.9.6",
                            "exited with 127: no libfoo",
                            "no `check` command that prints a version")
                    .endsWith("3 errors, 2 warnings.");
        }
    }

    @Test
    void pluginsAndSettingsAreNamedWithWhatToDo() throws IOException {
        try (TestHost air = machine.host()
                .plugin(capability("off", "programs: [{name: absent}]"))
                .plugin(capability("sized", "config_schema: {properties: {size: {type: integer}}}"))
                .plugin(checking("thrower", "{ throw new Error(\"no luck\"); }"))
                .start()) {
            capability("guest", "programs: [{name: absent}]")
                    .writeInto(air.projectRoot().resolve(".air/shared/plugins"));
            Files.createFile(
                    Files.createDirectories(folder.resolve("home/disabled")).resolve("off"));
            air.write(".air/local/config.yaml", "sized: {size: large}\nverfy: {}");
            air.install(capability("needy", "depends_on: {absent: '*'}"));

            CommandOutput output = air.command("doctor", "{}");

            assertThat(issues(output))
                    .containsExactly(
                            "error needy", "error sized", "error thrower", "warning guest", "warning", "info off");
            assertThat(output.json().findValuesAsText("message"))
                    .satisfiesExactly(
                            needy -> assertThat(needy).contains("needy.jar", "absent *, which is not installed"),
                            sized -> assertThat(sized).contains("config.yaml:1:15: size must be"),
                            thrower -> assertThat(thrower).contains("health check it", "no luck"),
                            guest -> assertThat(guest).contains("guest.jar", "air trust"),
                            stray -> assertThat(stray).contains("did you mean verify?"),
                            off -> assertThat(off).contains("air plugin enable off"));
        }
    }

    @Test
    void aConfigurationThatCannotBeReadIsOneIssueAndHidesNoOther() {
        try (TestHost air =
                machine.host().plugin(checking("ill", "{ throw new Error(); }")).start()) {
            air.write(".air/local/config.yaml", "a: [");
            air.refresh();

            assertThat(issues(air.command("doctor", "{}"))).containsExactly("error ill", "error");
        }
    }

    @Test
    void pluginsAreCheckedSideBySide() {
        String waitsForTheOther = """
                { Files.createFile(r.projectRoot().resolve("%s"));
                  while (!Files.exists(r.projectRoot().resolve("%s"))) Thread.sleep(5);
                  return List.of(HealthIssue.of(HealthIssue.Severity.INFO, "met")); }""";
        try (TestHost air = machine.host()
                .plugin(checking("a", waitsForTheOther.formatted("a", "b")))
                .plugin(checking("b", waitsForTheOther.formatted("b", "a")))
                .start()) {
            CommandOutput output = air.command("doctor", "{}");

            assertThat(output.lines()).contains("info      a: met", "info      b: met");
            assertThat(text(output.json(), "status")).isEqualTo("passed");
        }
    }

    @Test
    void theFirstStartIsLookedAtOnceQuietlyAndRunsNothing() throws IOException {
        machine.program("make", "echo 1.0");
        TestHost.Builder builder = machine.host()
                .plugin(capability("a", "programs: [{name: absent}, {name: make, check: [make], version: '>=3'}]"));
        try (TestHost air = builder.start()) {
            assertThat(air.notices()).isEmpty();
            assertThat(air.startedPlugins()).containsExactly("doctor");
            assertThat(machine.runs()).isEmpty();
        }
        try (TestHost air = builder.start()) {
            assertThat(air.startedPlugins()).isEmpty();
            assertThat(text(air.events().single("doctor.run.started").payload(), "trigger"))
                    .isEqualTo("startup");
            assertThat(text(air.events().single("doctor.issue.found").payload(), "dependency"))
                    .isEqualTo("absent");
            assertThat(text(air.events().single("doctor.run.completed").payload(), "status"))
                    .isEqualTo("issues_found");
        }
    }

    @Test
    void whatBlocksEndsTheRunAndIsToldAtTheFirstStart() throws IOException {
        Files.delete(machine.bin().resolve("sh"));
        try (TestHost air = machine.host()
                .plugin(capability("a", "programs: [{name: absent}]"))
                .start()) {
            assertThat(air.notices()).singleElement().asString().contains("no shell can be started", "air doctor");

            CommandOutput output = air.command("doctor", "{\"fix\": true}");

            assertThat(output.succeeded()).isFalse();
            assertThat(issues(output)).containsExactly("blocking  sh");
            assertThat(output.lines()).noneMatch(line -> line.contains("writable"));
            assertThat(air.events().payloads("doctor.run.completed"))
                    .extracting(run -> text(run, "status") + " " + text(run, "issue_count") + " "
                            + text(run, "blocking_issue_count"))
                    .containsExactly("failed 1 1", "failed 1 1");
        }
    }

    @Test
    void itsOwnNeedsComeFirst() {
        try (TestHost air = machine.host().start()) {
            assertThat(air.command("doctor", "{}").lines().get(0))
                    .matches("ok +basics: Java \\S+, SQLite \\S+, sh, \\.air/ is writable");
        }
    }
}
