package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.project.Disk;
import air.spi.events.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A host that goes on while its plugins are added, replaced and removed. */
@Isolated("it looks at what this JVM still holds")
class ReloadTest {

    private static final int RELOADS = 50;

    private static final String NOTED = """
            events: [{type: one.noted, persistence: durable, schema: {type: object}}]
            tables: [{name: one_notes, projected_from: [one.noted], columns: {id: text, text: text}}]
            """;

    @TempDir
    private Path folder;

    @Test
    void takesUpANewAReplacedAndARemovedJarAndRestartsOnlyWhatChanged() throws IOException {
        try (TestHost air =
                TestHost.in(folder).plugin(Plugins.withTool("still", "", "1")).start()) {
            air.call("still.run", "{}").orElseThrow();
            air.install(Plugins.withTool("base", "", "\"old\""));
            air.install(Plugins.withTool("needy", "depends_on: {base: '*'}", "1"));
            air.call("needy.run", "{}").orElseThrow();

            Plugins.withTool("base", "", "\"new\"").writeInto(plugins());
            assertThat(air.call("base.run", "{}").orElseThrow().asText()).isEqualTo("old");
            air.refresh();
            assertThat(air.startedPlugins()).containsOnly("still");
            assertThat(air.call("base.run", "{}").orElseThrow().asText()).isEqualTo("new");

            Files.delete(plugins().resolve("base.jar"));
            air.refresh();
            assertThat(air.call("needy.run", "{}").error().message()).contains("base *, which is not installed");
        }
    }

    @Test
    void aRunningToolPutsARefreshOffAndACommandOnlyThatOfItsOwnPlugin() {
        TestJar server = Plugins.of("server", "commands: [{name: server go, input_schema: {type: object}}]", """
                b.command("server go", JsonNode.class, r -> {
                    Files.move(Path.of(r.input().path("from").asText()), Path.of(r.input().path("to").asText()),
                            StandardCopyOption.REPLACE_EXISTING);
                    return r.installation().refresh() && r.tools().exists("eager.run");
                });""");
        Path eager = Plugins.withTool("eager", "", "r.installation().refresh()").writeInto(folder);
        Path newer = Plugins.withTool("server", "", "1").writeInto(folder);
        String move = "{\"from\": \"%s\", \"to\": \"%s\"}";

        try (TestHost air = TestHost.in(folder).plugin(server).start()) {
            assertThat(air.command("server go", move.formatted(eager, plugins().resolve("eager.jar")))
                            .succeeded())
                    .isTrue();
            assertThat(air.call("eager.run", "{}").orElseThrow().asBoolean()).isFalse();
            assertThat(air.command("server go", move.formatted(newer, plugins().resolve("server.jar")))
                            .succeeded())
                    .isFalse();
        }
    }

    @Test
    void reloadingLeavesNoLoaderAndNoOpenFile() throws IOException {
        Path library = TestJar.named("util")
                .source("package util; public class Name { public static String get() { return \"x\"; } }")
                .file("util.txt", "data")
                .writeInto(folder);
        Path jar = Plugins.of("one", "tools: [{name: one.run, description: Runs.}]\n" + NOTED, """
                record Note(String id, String text) {}
                b.projection("one.noted", Note.class, r -> r.table("one_notes").insert(r.payload()));
                b.tool("one.run", JsonNode.class, r -> {
                    try (var in = Entry.class.getClassLoader().getResource("util.txt").openStream()) {
                        r.events().emit("one.noted", new Note(r.toolRunId(), util.Name.get() + in.read()));
                    }
                    return new Note(r.toolRunId(), "done");
                });""")
                .bundling(library)
                .writeInto(folder);

        try (TestHost air = TestHost.in(folder).start()) {
            for (int i = 0; i < RELOADS; i++) {
                Files.copy(jar, Disk.makeFolder(plugins()).resolve("one.jar"));
                air.refresh();
                air.call("one.run", "{}").orElseThrow();
                assertThat(openJars()).isNotEmpty();

                air.assertUnloads("one");
                assertThat(openJars()).isEmpty();
            }
            assertThat(air.select("SELECT id FROM one_notes")).hasSize(RELOADS);
        }
    }

    @Test
    void theKitFindsAPluginThatCannotBeUnloaded() {
        String key = "air.test." + UUID.randomUUID();
        TestJar clinging = Plugins.of("one", "", "System.getProperties().put(\"" + key + "\", this);");
        try (TestHost air = TestHost.in(folder).plugin(clinging).start()) {
            assertThatThrownBy(() -> air.assertUnloads("one")).hasMessageContaining("still holds the classes of one");
        } finally {
            System.getProperties().remove(key);
        }
    }

    @Test
    void aReloadedSchemaNeedsANewVersionAndThenBothHold() {
        String first = "{type: one.noted, persistence: durable, schema: {required: [text]}}";
        String changed = "{type: one.noted, persistence: durable, schema: {required: [words]}}";
        try (TestHost air = TestHost.in(folder).plugin(declaring(first)).start()) {
            air.emit("one.noted", "{\"text\": \"a\"}");

            air.install(declaring(changed));
            assertThatThrownBy(() -> air.emit("one.noted", "{\"words\": 1}")).hasMessageContaining("raise the version");

            air.install(declaring(first + ", " + changed.replace("persistence", "version: 2, persistence")));
            air.emit("one.noted", "{\"words\": 1}");
            assertThat(air.events().ofType("one.noted"))
                    .extracting(Event::version)
                    .containsExactly(1, 2);
            air.assertReplayable();
        }
    }

    @Test
    void aReloadedTableTakesItsNewShape() {
        String bind =
                "record Note(%s) {} b.projection(\"one.noted\", Note.class, r -> r.table(\"one_notes\").insert(r.payload()));";
        try (TestHost air = TestHost.in(folder)
                .plugin(Plugins.of("one", NOTED, bind.formatted("String id")))
                .start()) {
            air.emit("one.noted", "{\"id\": \"a\", \"size\": 1}");

            air.install(Plugins.of(
                    "one", NOTED.replace("text: text", "size: integer"), bind.formatted("String id, int size")));
            air.emit("one.noted", "{\"id\": \"b\", \"size\": 2}");

            assertThat(air.select("SELECT sum(size) AS total FROM one_notes")
                            .get(0)
                            .path("total")
                            .asInt())
                    .isEqualTo(3);
        }
    }

    @Test
    void aPluginThatHangsAtItsStartFailsAlone() {
        TestJar stuck = Plugins.of(
                "stuck",
                "tools: [{name: stuck.run, description: Runs.}]",
                "new java.util.concurrent.Semaphore(0).acquireUninterruptibly();");
        try (TestHost air = TestHost.in(folder)
                .plugin(stuck)
                .plugin(Plugins.withTool("good", "", "1"))
                .setting("plugins.start_timeout_ms", "2000")
                .start()) {
            assertThat(air.call("stuck.run", "{}").error().message())
                    .contains("timed out after 2000 ms", "stuck.Entry.bind");
            air.call("good.run", "{}").orElseThrow();
        }
    }

    private static TestJar declaring(String events) {
        return TestJar.named("one").manifest(Plugins.header("one") + "events: [" + events + "]");
    }

    private Path plugins() {
        return folder.resolve("home/plugins");
    }

    private List<Path> openJars() {
        Path descriptors = Path.of("/proc/self/fd");
        Assumptions.assumeTrue(Files.isDirectory(descriptors), "only Linux lists a process's open files");
        return Disk.list(descriptors).stream()
                .map(Disk::resolveLinks)
                .filter(file -> file.startsWith(folder) || file.startsWith(SharedCache.FOLDER))
                .filter(file -> file.toString().contains(".jar"))
                .toList();
    }
}
