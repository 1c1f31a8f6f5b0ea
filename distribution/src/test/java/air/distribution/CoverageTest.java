package air.distribution;

import static air.distribution.Authored.capability;
import static air.distribution.Authored.passing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Host;
import air.host.checks.Coverage;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.sessions.Producer;
import air.host.tools.Call;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import air.spi.tools.ToolCall;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the verifiers of several capabilities do to one check. */
class CoverageTest {
    private static final String NEEDY = "depends_on: {absent: '*'}\n";

    @TempDir
    private Path folder;

    private Air air;
    private Path home;
    private Path shared;

    @BeforeEach
    void makeProject() {
        air = new Air(folder).inThisJvm().rooted();
        home = air.home().resolve("capabilities");
        shared = air.project().resolve(".air/shared/capabilities");
        Disk.replace(air.project().resolve("a.md"), "");
        capability(home, "good", passing("good", "*.md"));
    }

    @Test
    void aBrokenCapabilityFailsTheCheckIfItMayApply() {
        capability(home, "elsewhere", NEEDY + passing("elsewhere", "*.rs"));
        capability(home, "garbled", "tols: []");
        capability(shared, "good", passing("good", "*.md"));
        try (Host host = trusting()) {
            JsonNode result = check(host);

            assertThat(steps(result)).containsExactly("good.lint passed");
            assertThat(result.path("notes")).singleElement().asString().contains("garbled", "cannot be read");
            assertThat(calls(host)).extracting(ToolCall::tool).containsExactly("good.lint");
        }

        capability(home, "needy", NEEDY + passing("needy", "*.md"));
        capability(shared, "slip", "verifers: 1");
        try (Host host = air.openHost()) {
            assertRefused(() -> check(host), ErrorKinds.PERMISSION, "slip");
            assertRefused(() -> calls(host), ErrorKinds.PERMISSION, "slip");
        }
        try (Host host = trusting()) {
            JsonNode result = check(host);

            assertThat(steps(result)).containsExactly("needy failed", "slip failed", "good.lint passed");
            assertThat(result.at("/steps/1/reason").asText()).contains("did you mean verifiers?");
            assertRefused(() -> calls(host), ErrorKinds.PLUGIN, "absent");
        }
    }

    @Test
    void theAgentCannotCompleteOnTheOtherVerifiers() {
        try (var run = new Scripted(
                folder.resolve("run"),
                host -> host.capability(home.resolve("good")).consenting())) {
            run.air.write("a.md", "");
            capability(folder.resolve("run/home/capabilities"), "needy", NEEDY + passing("needy", "*.md"));
            run.air.refresh();
            run.model.then(Turn.call("fs.write", "{\"path\": \"b.md\", \"content\": \"b\"}"));
            run.model.then(Turn.text("Done."));

            JsonNode result = run.air.command("run", "{\"prompt\": \"Write\"}").json();

            assertThat(result.path("status").asText()).isEqualTo("failed");
            assertThat(result.toString()).contains("needy", "absent");
        }
    }

    @Test
    void eachVerifierThatAppliesReadsTheTypedTextItsOwnWay() {
        capability(home, "aside", taking("aside", "*.rs", "{type: boolean}", "'true'"));
        capability(
                home,
                "many",
                taking("many", "*.md", "{type: array, items: {type: integer}}", "test, '{{jobs}}', =, '2'"));
        capability(home, "number", taking("number", "*.md", "{type: integer}", "test, '{{jobs}}', =, '2'"));
        capability(home, "text", taking("text", "*.md", "{type: string}", "test, '{{jobs}}', =, '2'"));

        assertThat(steps(air.json("check", "--jobs", "2")))
                .containsExactly("good.lint passed", "many.lint passed", "number.lint passed", "text.lint passed");
        assertThat(air.run("check", "--jobs", "two").expect(2).err()).contains("jobs");
    }

    @Test
    void anUnsetSettingCostsOnlyItsCapability() {
        capability(home, "asks", "config_schema: {required: [token]}\n" + passing("asks", "*.md"));
        Disk.replace(air.home().resolve("config.yaml"), "verify: {ignore: [docs]}");
        try (Host host = air.openHost()) {
            JsonNode result = check(host);

            assertThat(steps(result)).containsExactly("asks.lint failed", "good.lint passed");
            assertThat(result.at("/steps/0/reason").asText())
                    .startsWith("asks.token must be set: in " + air.home().resolve("config.yaml"));
        }
        Air.Result listed = air.run("config").expect(2);
        assertThat(listed.out()).contains("verify.ignore");
        assertThat(listed.err()).contains("--set asks.token=VALUE");
    }

    @Test
    void aWrongSettingEndsACheckThatHasNothingElseToRun() {
        capability(home, "good", "config_schema: {properties: {size: {type: integer}}}\n" + passing("good", "*.md"));
        Disk.replace(air.home().resolve("config.yaml"), "good: {size: large}");
        try (Host host = air.openHost()) {
            assertRefused(() -> check(host), ErrorKinds.CONFIGURATION, "config.yaml:1:14: size must be a whole number");

            capability(home, "other", passing("other", "*.md"));
            host.refresh();
            assertThat(steps(check(host))).containsExactly("good.lint failed", "other.lint passed");
        }
    }

    private static String taking(String id, String glob, String jobs, String command) {
        return """
                tools: [{name: %s.lint, description: Checks., input_schema: {properties: {jobs: %s}}, command: [%s]}]
                verifiers: [{tool: %s.lint, kind: lint, when_exists: ['%s'], options: [jobs]}]
                """.formatted(id, jobs, command, id, glob);
    }

    private Host trusting() {
        Host host = air.openHost();
        host.trust().accept(host.trust().survey());
        host.refresh();
        return host;
    }

    private static JsonNode check(Host host) {
        Coverage coverage = Coverage.of(host.catalog(), host.project().root()).requireRunnable();
        return host.checks().run(callOn(host), coverage, tool -> Json.object());
    }

    private static List<ToolCall> calls(Host host) {
        return host.verifiers(callOn(host)).applicable(Json.object().put("allow_no_tests", true));
    }

    private static Call callOn(Host host) {
        return Call.of(Producer.user(host.sessionForWork(null), "test", Event.Origin.HOST), () -> false);
    }

    private static List<String> steps(JsonNode result) {
        return Json.list(
                result.path("steps"),
                step -> step.path("name").asText() + " " + step.path("status").asText());
    }

    private static void assertRefused(Runnable work, String kind, String words) {
        assertThatThrownBy(work::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        AirException.class, e -> assertThat(e.error().kind()).isEqualTo(kind));
    }
}
