package air.doctor;

import static air.doctor.Machine.capability;
import static air.doctor.Machine.issues;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Home;
import air.host.project.Project;
import air.host.trust.Trust;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import air.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the doctor says of a capability that its author is working on. */
class CapabilitiesTest {
    @TempDir
    private Path folder;

    @Test
    void aSchemaThatChangedUnderItsVersionIsAnError() throws IOException {
        String events = "events: [{type: a.seen, persistence: durable, schema: {type: object%s}}]";
        try (TestHost air = new Machine(folder)
                .host()
                .plugin(capability("a", events.formatted("")))
                .start()) {
            air.emit("a.seen", "{}");
            air.install(capability("a", events.formatted(", description: Reworded.")));
            assertThat(air.health("a")).isEmpty();
            air.install(capability("a", events.formatted(", maxProperties: 1")));

            CommandOutput output = air.command("doctor", "{}");

            assertThat(issues(output)).containsExactly("error a");
            assertThat(output.json().at("/issues/0/message").asText())
                    .contains("a.seen version 1", "raise the version", "air session new");
        }
    }

    @Test
    void givingWayToTheProjectIsNoFaultAndAQuestionEndsItsSentence() throws IOException {
        try (TestHost air =
                new Machine(folder).host().plugin(capability("a", "")).start()) {
            capability("a", "").writeInto(air.projectRoot().resolve(".air/shared/plugins"));
            var trust = new Trust(new Home(folder.resolve("home")), new Project(air.projectRoot()));
            trust.accept(trust.survey());
            air.install(capability("b", "config_schema: {type: objct}"));

            CommandOutput output = air.command("doctor", "{}");

            assertThat(issues(output)).containsExactly("error b", "info a");
            assertThat(output.json().findValuesAsText("message"))
                    .satisfiesExactly(
                            b -> assertThat(b).contains("did you mean object? Mend that"),
                            a -> assertThat(a).contains("gives way here to").doesNotContain("delete"));
        }
    }

    @Test
    void aProgramsCheckMayBeTheCapabilitysOwnScript() throws IOException {
        var machine = new Machine(Files.createDirectory(folder.resolve("odd & 'name'")));
        machine.program("tool", "");
        try (TestHost air = machine.host()
                .plugin(checkedBy("a", "[/bin/sh, '{{capability_dir}}/v.sh']", "2.0"))
                .plugin(checkedBy("b", "[/bin/sh, '{{capability_dir}}/v.sh']", "1.0"))
                .plugin(checkedBy("c", "[/bin/sh, -c, '. \"{{capability_dir}}/v.sh\"']", "2.0"))
                .start()) {
            assertThat(issues(air.command("doctor", "{}"))).containsExactly("error b tool");
        }
    }

    private static TestJar checkedBy(String id, String check, String version) {
        return capability(id, "programs: [{name: tool, version: '>=2', check: " + check + "}]")
                .file("v.sh", "echo " + version);
    }
}
