package air.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.engine.EnginePlugin;
import air.shell.ShellPlugin;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.Turn;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The plugin in a real host, under the real engine. */
class ProvidersPluginTest {
    private static final String OWN_KEY = "own-key-0123456789";

    @TempDir
    Path folder;

    private final ScriptedModel model = ScriptedModel.start();

    @AfterEach
    void stop() {
        model.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"anthropic", "openai"})
    void servesAnEntryAndKeepsItsKeyFromProgramsAndTheLog(String api) throws Exception {
        configure("home", api);
        model.then(Turn.error(500, "bad luck for " + OWN_KEY)).then(Turn.text("Hello."));

        try (TestHost air = start()) {
            assertThat(ask(air)).isTrue();
            assertThat(air.call("shell.run", "{\"command\": \"env\"}")
                            .orElseThrow()
                            .toString())
                    .contains("OPENAI_BASE_URL")
                    .doesNotContain(OWN_KEY, ScriptedModel.KEY);
            assertThat(air.select("SELECT * FROM events").toString())
                    .contains("Hello.", "[key]")
                    .doesNotContain(OWN_KEY);
            air.assertUnloads("providers");
        }

        model.assertFinished();
        assertThat(model.requests()).allSatisfy(request -> {
            assertThat(request.api()).isEqualTo(api);
            assertThat(request.header("x-api-key")
                            .or(() -> request.header("Authorization"))
                            .orElseThrow())
                    .endsWith(OWN_KEY);
        });
    }

    @Test
    void anUntrustedProjectCannotChooseAServer() throws Exception {
        configure("project/.air/shared", "openai");

        try (TestHost air = start()) {
            assertThatThrownBy(() -> ask(air)).hasMessageContaining("no provider serves own/m");
        }

        assertThat(model.requests()).isEmpty();
    }

    private void configure(String place, String api) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve(place)).resolve("config.yaml"), """
                providers:
                  own: {api: %s, base_url: "%s", api_key_variable: OWN_KEY, models: {m: {context_window: 9000}}}
                """.formatted(
                        api, model.url() + (api.equals("openai") ? "/v1" : "")));
    }

    private TestHost start() throws URISyntaxException {
        TestHost.Builder builder =
                TestHost.in(folder).consenting().variable("OWN_KEY", OWN_KEY).setting("engine.retry_delay_ms", "0");
        model.variables().forEach(builder::variable);
        for (Class<?> entry : new Class<?>[] {EnginePlugin.class, ShellPlugin.class, ProvidersPlugin.class}) {
            builder.builtIn(Path.of(
                    entry.getProtectionDomain().getCodeSource().getLocation().toURI()));
        }
        return builder.start();
    }

    private static boolean ask(TestHost air) {
        Path chain =
                air.write("ask.yaml", "{id: ask, steps: [{id: ask, handler: chat_completion, prompt: Greet me.}]}");
        return air.command("chain run", "{\"chain\": \"" + chain + "\", \"model\": \"own/m\"}")
                .succeeded();
    }
}
