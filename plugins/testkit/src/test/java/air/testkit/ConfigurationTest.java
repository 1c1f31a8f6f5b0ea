package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.project.Disk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {

    private static final String SCHEMA = """
            config_schema:
              additionalProperties: false
              definitions: {server: {properties: {address: {needs_trust: true}}}}
              properties:
                size: {type: integer, default: 1}
                name: {type: string, variable: OWN_NAME}
                tags: {type: array, items: {type: string}}
                program: {type: string, needs_trust: true}
                hosts: {additionalProperties: {properties: {address: {needs_trust: true}}}}
                server: {$ref: "#/definitions/server"}
                limits: {properties: {depth: {type: integer}, width: {type: integer}}}
            """;

    private static Path plugin;

    @TempDir
    private Path folder;

    @BeforeAll
    static void buildPlugin(@TempDir Path shared) {
        plugin = Plugins.withTool("own", SCHEMA, "r.config(JsonNode.class)").writeInto(shared);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 10", "2, 20", "3, 30", "4, 40", "5, 50"})
    void eachLayerWinsOverThoseBeforeIt(int layers, int size) {
        TestHost.Builder builder = TestHost.in(folder).plugin(plugin);
        List<Runnable> setters = List.of(
                () -> write("home/config.yaml", "own: {size: 10}"),
                () -> write("project/.air/shared/config.yaml", "\uFEFFown:\r\n\r\n  size: 20\r\n"),
                () -> write("project/.air/local/config.yaml", "own: {size: 30}"),
                () -> builder.variable("AIR_CONFIG_OWN_SIZE", "40"),
                () -> builder.setting("own.size", "50"));
        setters.subList(0, layers).forEach(Runnable::run);

        assertThat(settings(builder)).isEqualTo("{'size':" + size + "}");
    }

    @Test
    void typedTextTakesTheSchemasTypeAndNestedKeysMerge() {
        write("home/config.yaml", "own: {limits: {depth: 1, width: 2}}");

        assertThat(settings(TestHost.in(folder)
                        .plugin(plugin)
                        .variable("OWN_NAME", "007")
                        .variable("AIR_CONFIG_OWN_LIMITS_WIDTH", "3")
                        .setting("own.tags", "1,a=b")))
                .isEqualTo("{'limits':{'depth':1,'width':3},'name':'007','tags':['1','a=b'],'size':1}");
    }

    @Test
    void whatNeedsTrustIsLeftOutOfAnUntrustedFile() {
        write(
                "project/.air/local/config.yaml",
                "own: {size: 2, program: x, hosts: {a: {address: x, port: 1}}, server: {address: x}}\nonw: {}");

        try (TestHost air = TestHost.in(folder).plugin(plugin).start()) {
            assertThat(air.call("own.run", "{}").orElseThrow())
                    .hasToString(Plugins.json("{'size':2,'hosts':{'a':{'port':1}},'server':{}}"));
            assertThat(String.join("\n", air.notices()))
                    .contains(
                            "sets own.program, which waits for `air trust`",
                            "own.hosts.a.address",
                            "onw; did you mean own?");
        }
    }

    @Test
    void aWrongValueNamesWhereItWasSet() {
        try (TestHost air = TestHost.in(folder)
                .plugin(plugin)
                .variable("AIR_CONFIG_OWN_SIZE", "large")
                .start()) {
            assertThat(air.call("own.run", "{}").error().message()).startsWith("$AIR_CONFIG_OWN_SIZE: own.size");
        }
        assertThatThrownBy(TestHost.in(folder).setting("own.sise", "1")::start)
                .hasMessageStartingWith("--set own.sise");
        assertThatThrownBy(TestHost.in(folder).setting("size", "1")::start).hasMessageContaining("SECTION.KEY=VALUE");
    }

    @Test
    void eachMistakeInAFileHasItsLine() {
        write("home/config.yaml", "verify: {}\nown:\n  sise: 1\n  limits:\n    depth: deep\n");

        try (TestHost air = TestHost.in(folder).plugin(plugin).start()) {
            Path file = folder.resolve("home/config.yaml");
            assertThat(air.call("own.run", "{}").error().message().lines())
                    .containsExactly(
                            file + ":3:3: unknown key sise; did you mean size?",
                            file + ":5:12: depth must be a whole number");
        }
    }

    private static String settings(TestHost.Builder builder) {
        try (TestHost air = builder.start()) {
            return air.call("own.run", "{}").orElseThrow().toString().replace('"', '\'');
        }
    }

    private void write(String path, String content) {
        Disk.makeFolder(folder.resolve(path).getParent());
        Disk.replace(folder.resolve(path), content);
    }
}
