package air.agent;

import static air.agent.Hosts.prompt;
import static air.agent.Hosts.run;
import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextTest {

    @TempDir
    private Path folder;

    private final ScriptedModel model = ScriptedModel.start().otherwise(request -> Turn.text("Done."));

    @AfterEach
    void stop() {
        model.close();
    }

    @Test
    void instructionsComeFromTheTopOfTheRepositoryDownAndReadCleanly() throws IOException {
        Path top = folder.resolve("repository");
        Files.createDirectories(top.resolve(".git"));
        Hosts.write(folder.resolve("AGENTS.md"), "Outside.");
        Hosts.write(top.resolve("AGENTS.md"), "\uFEFFOuter.\r\nSecond {{input.prompt}}.\r\n");
        Hosts.write(top.resolve("project/AGENTS.md"), "Inner." + "x".repeat(40_000) + "Too late.");

        try (TestHost air = Hosts.in(top, model).start()) {
            run(air, prompt("Hello"));

            assertThat(model.requests().get(0).system())
                    .containsSubsequence(
                            air.projectRoot().toString(),
                            ">\nOuter.\nSecond {{input.prompt}}.\n<",
                            "Inner.",
                            "Cut here, at 32 KiB")
                    .doesNotContain("Outside.", "Too late.");
            assertThat(air.notices()).anyMatch(notice -> notice.contains("32 KiB of AGENTS.md"));
        }
    }

    @Test
    void instructionsThatLeadToACredentialAreNotRead() throws IOException {
        try (TestHost air = Hosts.in(folder, model).start()) {
            Files.createSymbolicLink(air.projectRoot().resolve("AGENTS.md"), air.write(".env", "TOKEN=made-up"));
            run(air, prompt("Hello"));

            assertThat(model.requests().get(0).system()).doesNotContain("made-up");
        }
    }

    @Test
    void thePrefixIsTheSameAcrossTurnsAndHostsAndHasWhatPluginsOffer() {
        List<Path> plugins = List.of(
                Hosts.capability(folder, "zebra", "contributes: {context: [Stripes., More stripes.]}"),
                Hosts.capability(folder, "broken", "contributes: {context: {text: 1}}"),
                Hosts.capability(folder, "ant", """
                        contributes: {context: Legs.}
                        tools: [{name: ant.count, description: Counts., command: ["true"]}]
                        """));
        for (int minutes = 0; minutes < 2; minutes++) {
            TestHost.Builder host =
                    Hosts.in(folder, model).clock(Clock.offset(Clock.systemUTC(), Duration.ofMinutes(minutes)));
            for (int i = 0; i < plugins.size(); i++) {
                host.capability(plugins.get(minutes == 0 ? i : plugins.size() - 1 - i));
            }
            try (TestHost air = host.start()) {
                model.then(Turn.call("fs_write", "{\"path\": \"new" + minutes + "\", \"content\": \"\"}"));
                run(air, prompt("Write"));
                assertThat(air.notices()).anyMatch(notice -> notice.contains("the context of broken"));
            }
        }

        ModelRequest first = model.requests().get(0);
        assertThat(first.system()).endsWith("Legs.\n\nStripes.\n\nMore stripes.");
        assertThat(first.toolNames()).contains("ant_count", "mission_plan").doesNotContain("fs_restore");
        assertThat(model.requests())
                .hasSize(4)
                .extracting(request ->
                        request.body().path("system") + " " + request.body().path("tools"))
                .containsOnly(first.body().path("system") + " " + first.body().path("tools"));
    }
}
