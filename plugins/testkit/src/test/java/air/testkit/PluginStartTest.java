package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.AirPlugin;
import air.spi.tools.ToolResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.Logger;

class PluginStartTest {
    private static final String TOOL = "tools: [{name: bad.run, description: Runs.}]";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ;                                                  | declares the tool bad.run, which bind() leaves unbound
            b.tool("bad.other", JsonNode.class, r -> 1);       | binds the tool bad.other, which its manifest does not
            throw new NoClassDefFoundError("a/Library");       | NoClassDefFoundError: a/Library
            } public void start() { throw new Error("early");  | early
            } static { Integer.parseInt("x");                  | For input string: "x"
            """)
    void aPluginThatCannotStartCostsItselfAndItsDependants(String bind, String problem) {
        try (TestHost air = TestHost.in(folder)
                .plugin(Plugins.of("bad", TOOL, bind))
                .plugin(Plugins.withTool("needy", "depends_on: {bad: '*'}", "1"))
                .plugin(Plugins.withTool("good", "", "1"))
                .start()) {
            assertThat(air.call("bad.run", "{}").error().message()).contains("the plugin bad", problem);
            assertThat(air.call("needy.run", "{}").error().message()).contains("the plugin needy", problem);
            assertThat(air.call("good.run", "{}").status()).isEqualTo(ToolResult.Status.OK);
            assertThat(air.startedPlugins()).containsExactly("good");
        }
    }

    @Test
    void aDependantUsesItsDependencysClasses() {
        TestJar base = Plugins.withTool("base", "", "1")
                .source("package base; public class Api { public static int answer() { return 42; } }");
        TestJar needy = Plugins.withTool("needy", "depends_on: {base: '>=1.0.0'}", "base.Api.answer()")
                .compiledAgainst(base.writeInto(folder));

        try (TestHost air = TestHost.in(folder).plugin(base).plugin(needy).start()) {
            assertThat(air.startedPlugins()).isEmpty();
            assertThat(air.call("needy.run", "{}").orElseThrow().asInt()).isEqualTo(42);
            assertThat(air.startedPlugins()).containsOnly("base", "needy");
        }
    }

    @Test
    void bundledLibrariesArePrivateAndSharedOnesComeFromTheHost() {
        Path spi = folder.resolve("air-spi.jar");
        Jars.packOrCopy(Jars.codeOf(AirPlugin.class), spi);
        TestHost.Builder builder = TestHost.in(folder);
        for (String id : List.of("one", "two")) {
            Path library = TestJar.named("util")
                    .source("package util; public class Name { public static String get() { return \"" + id + "\"; } }")
                    .writeInto(folder.resolve(id));
            builder.plugin(
                    Plugins.withTool(id, "", "{ org.slf4j.LoggerFactory.getLogger(\"x\"); return util.Name.get(); }")
                            .bundling(library)
                            .bundling(Jars.codeOf(Logger.class))
                            .bundling(spi));
        }

        try (TestHost air = builder.start()) {
            assertThat(air.call("one.run", "{}").orElseThrow().asText()).isEqualTo("one");
            assertThat(air.call("two.run", "{}").orElseThrow().asText()).isEqualTo("two");
        }
    }

    @Test
    void librariesForTheClassPathWork() {
        Path unnameable = TestJar.named("tree-sitter-native-1.0")
                .source("package util; public class A { public static String get() { return B.NAME; } }")
                .source("package util; class B { static String NAME = \"a\"; }")
                .file("Stray.java", "class Stray {}")
                .writeInto(folder);
        Path splitting = TestJar.named("two-1.0")
                .source("package util; public class C implements Runnable { public void run() {} }")
                .file("META-INF/services/java.lang.Runnable", "# Providers\r\nutil.C\r\nabsent.D\r\n")
                .file("org/w3c/dom/Node.class", "a copy of what the JDK has")
                .writeInto(folder);
        Path resources = TestJar.named("two-1.0-linux")
                .file("native/größe 1.txt", "data")
                .writeInto(folder);
        TestJar plugin = Plugins.withTool("libs", "", """
                        List.of(util.A.get(),
                                ServiceLoader.load(Runnable.class).findFirst().get().getClass().getName(),
                                new String(Entry.class.getClassLoader().getResource("native/größe 1.txt").openStream().readAllBytes()))""")
                .bundling(unnameable)
                .bundling(splitting)
                .bundling(resources);

        try (TestHost air = TestHost.in(folder).plugin(plugin).start()) {
            assertThat(air.call("libs.run", "{}").orElseThrow()).hasToString(Plugins.json("['a','util.C','data']"));
        }
    }

    @Test
    void aModuleRequiresAPlainLibraryByItsUsualName() {
        Path library = TestJar.named("some-util-1.0")
                .source("package util; public class A { public static int get() { return 7; } }")
                .writeInto(folder);
        TestJar plugin = Plugins.withTool("modular", "", "util.A.get()")
                .source("module modular { requires air.spi; requires some.util; }")
                .bundling(library);

        try (TestHost air = TestHost.in(folder).plugin(plugin).start()) {
            assertThat(air.call("modular.run", "{}").orElseThrow().asInt()).isEqualTo(7);
        }
    }

    @Test
    void aJarThatCannotBeLoadedSaysWhy() {
        TestJar torn = Plugins.withTool("torn", "", "1").file("lib/half.jar", "no jar");

        try (TestHost air = TestHost.in(folder).plugin(torn).start()) {

            assertThat(air.call("torn.run", "{}").error().message()).contains("cannot read its half.jar");
        }
    }

    @Test
    void aHandlerRunsWithItsOwnContextLoaderAndItsConfiguration() {
        TestJar plugin = Plugins.withTool("own", "config_schema: {properties: {size: {type: integer}}}", """
                List.of(Thread.currentThread().getContextClassLoader() == Entry.class.getClassLoader(), r.config(JsonNode.class))""");
        TestHost.Builder builder = TestHost.in(folder).plugin(plugin);

        try (TestHost air = builder.start()) {
            air.write(".air/shared/config.yaml", "own: {size: 1, name: shared}");
            air.write(".air/local/config.yaml", "own: {size: 2}");
            assertThat(air.call("own.run", "{}").orElseThrow())
                    .hasToString(Plugins.json("[true,{'size':2,'name':'shared'}]"));
        }
        try (TestHost air = builder.start()) {
            Path file = air.write(".air/local/config.yaml", "own: {size: large}");
            assertThat(air.call("own.run", "{}").error().message())
                    .isEqualTo(file + ":1:13: size must be a whole number");
        }
    }
}
