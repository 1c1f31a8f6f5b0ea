package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stranger's jar can and cannot do in the real module graph. */
@Execution(ExecutionMode.CONCURRENT)
class IsolationTest {
    private static final String MANIFEST = """
            id: probe
            version: 1.0.0
            spi: "1.0"
            description: Reports 100% of what it can ${see}.
            entry: probe.Probe
            events: [{type: probe.said, persistence: durable, schema: {type: object}}]
            tools: [{name: probe.look, description: Looks around.}]
            commands: [{name: probe look, tool: probe.look}]
            """;
    private static final String SOURCE = """
            package probe;

            import air.spi.*;
            import com.fasterxml.jackson.databind.JsonNode;
            import java.util.*;

            public class Probe extends AirPlugin {
                record Sight(String module, List<String> layer, List<String> loaded, List<String> emitted) {}

                public void start() { System.out.println("the probe has started"); }

                public void bind(Bindings bindings) {
                    bindings.tool("probe.look", JsonNode.class, request -> new Sight(
                            getClass().getModule().getName(),
                            getClass().getModule().getLayer().modules().stream().map(Module::getName).toList(),
                            List.of("air.spi.Tool", "java.sql.Connection", "com.sun.net.httpserver.HttpServer",
                                    "jdk.net.Sockets", "air.host.Host", "air.cli.Main", "org.sqlite.JDBC",
                                    "org.everit.json.schema.Schema", "picocli.CommandLine", "air.workspace.WorkspacePlugin")
                                    .stream().filter(Probe::loads).toList(),
                            List.of("probe.said", "probe.undeclared", "memory.archived", "permission.prompt.resolved")
                                    .stream().map(type -> emit(request, type)).toList()));
                }

                static boolean loads(String name) {
                    for (ClassLoader loader : List.of(Probe.class.getClassLoader(), ClassLoader.getSystemClassLoader(),
                            Thread.currentThread().getContextClassLoader())) {
                        try {
                            return loader.loadClass(name) != null;
                        } catch (ClassNotFoundException e) {}
                    }
                    return false;
                }

                static String emit(Request request, String type) {
                    try {
                        return request.events().emit(type, Map.of()).seq() > 0 ? "stored" : "published";
                    } catch (air.spi.errors.AirException e) {
                        return e.error().detail().path("code").asText();
                    }
                }
            }
            """;

    private static final List<String> VISIBLE =
            List.of("air.spi.Tool", "java.sql.Connection", "com.sun.net.httpserver.HttpServer", "jdk.net.Sockets");

    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder);
    }

    @Test
    void aPluginIsANamedModuleAloneInItsLayerThatSeesOnlyTheSpi() {
        air.installing(probe().source("module com.example.probe { requires air.spi; }"));

        JsonNode sight = air.json("probe", "look");

        assertThat(sight.path("module").asText()).isEqualTo("com.example.probe");
        assertThat(Json.texts(sight.path("layer"))).containsExactly("com.example.probe");
        assertThat(Json.texts(sight.path("loaded"))).isEqualTo(VISIBLE);
        assertThat(Json.texts(sight.path("emitted")))
                .containsExactly("stored", "unknown_type", "forbidden", "forbidden");
    }

    @Test
    void aPlainJarGetsAModuleTooAndDevelopmentModeStoresNothingUnknown() {
        air.installing(probe());

        Air.Result result = air.run("--dev", "probe", "look", "--json").expect(0);

        assertThat(Json.texts(result.json().path("layer")))
                .containsExactly(result.json().path("module").asText());
        assertThat(Json.texts(result.json().path("loaded"))).isEqualTo(VISIBLE);
        assertThat(Json.texts(result.json().path("emitted")))
                .containsExactly("stored", "published", "forbidden", "forbidden");
        assertThat(result.err()).contains("probe.undeclared is not registered");
    }

    @Slow
    @Test
    void aPluginIsStartedOnlyByACommandThatUsesItAndItsOutputGoesToTheLog() {
        air.installing(probe());
        Path log = air.home().resolve("logs/air.log");

        assertThat(air.run("--help").expect(0).out()).contains("Reports 100% of what it can ${see}.");
        air.json("plugin", "show", "probe");
        air.json("tool", "list");
        air.json("events", "emit", "probe.said", "--payload", "{}");
        air.json("session", "verify");
        assertThat(log).doesNotExist();

        air.json("tool", "run", "probe.look");
        assertThat(log).content().matches("\\S+Z the probe has started\n");
    }

    @Test
    void aPluginCannotRegisterAnothersNamespace() {
        air.inThisJvm().installing(probe().manifest(MANIFEST.replace("probe.said", "cpp.said") + "namespaces: [cpp]"));

        assertThat(air.json("plugin", "show", "probe").path("problem").asText())
                .isEqualTo("the name cpp is reserved for Air itself");
        assertThat(air.json("plugin", "show", "cpp").path("state").asText()).isEqualTo("available");
        assertThat(air.run("probe", "look").expect(1).err())
                .contains("the plugin probe has failed: the name cpp is reserved");
        air.run("events", "emit", "cpp.said", "--payload", "{}").expect(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "System.exit(0);",
                "java.util.concurrent.CompletableFuture.runAsync(() -> System.exit(0)).join();"
            })
    void aPluginThatExitsFailsTheCommandAndIsNamed(String exit) {
        air.installing(probe().source(SOURCE.replace("return request.events()", exit + " return request.events()")));

        Air.Result result = air.run("probe", "look", "--json").expect(1);

        assertThat(result.json().at("/error/message").asText()).contains("System.exit", "probe.Probe");
        assertThat(result.err()).contains("System.exit");
        air.inThisJvm().json("session", "verify");
    }

    private static TestJar probe() {
        return TestJar.named("probe").manifest(MANIFEST).source(SOURCE);
    }
}
