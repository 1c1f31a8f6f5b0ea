package air.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.host.Host;
import air.host.plugins.Installed;
import air.host.plugins.StartFailures;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Every kind of bad plugin at once, each in a file that sorts before the good one's and is older. */
@Execution(ExecutionMode.CONCURRENT)
class BadPluginsTest {
    private static final String GOOD = """
            events: [{type: good.ran, persistence: durable, schema: {type: object}}]
            tools: [{name: good.run, description: Runs.}]""";

    /** What must be said of each file. */
    private final Map<Path, String> causes = new LinkedHashMap<>();

    @TempDir
    private Path folder;

    private Path plugins;

    @Test
    void eachCostsOnlyItselfAndTheDoctorNamesItsCause() throws IOException {
        var air = new Air(folder).rooted();
        plugins = air.home().resolve("plugins");
        installRefused();
        installUnstartable();
        coded(
                        "good",
                        GOOD,
                        "b.tool(\"good.run\", Object.class, r -> r.events().emit(\"good.ran\", java.util.Map.of()).type());")
                .writeInto(plugins);

        assertThat(air.json("tool", "run", "good.run").path("output").asText()).isEqualTo("good.ran");

        JsonNode report = air.run("doctor", "--json", "--set", "plugins.start_timeout_ms=4000")
                .expect(1)
                .json();
        assertThat(report.path("status").asText()).isEqualTo("issues_found");
        assertThat(report.path("issues"))
                .filteredOn(issue -> !issue.has("dependency")
                        && issue.path("severity").asText().equals("error"))
                .extracting(issue -> issue.path("message").asText())
                .hasSize(causes.size())
                .satisfies(messages -> causes.forEach((file, cause) -> assertThat(messages)
                        .anySatisfy(message -> assertThat(message).contains(file + ")", cause))));

        JsonNode listed = air.json("plugin", "list");
        assertThat(listed)
                .filteredOn(plugin -> plugin.path("source").asText().equals("home")
                        && plugin.path("state").asText().equals("available"))
                .extracting(plugin -> plugin.path("id").asText())
                .containsExactly("good");
        assertThat(listed.findValuesAsText("problem"))
                .hasSize(causes.size())
                .anySatisfy(problem -> assertThat(problem).contains("latest start", "not today"))
                .anySatisfy(problem -> assertThat(problem).contains("latest start", "timed out"));
        try (var files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.endsWith("escaped.txt"));
        }
    }

    @Slow
    @Test
    void aStartThatExitsIsNotTriedAgain() {
        String exit = "java.util.concurrent.CompletableFuture.runAsync(() -> System.exit(0)).join();";
        var air = new Air(folder).cold().rooted().installing(coded("quits", "", "} public void start() { " + exit));

        assertThat(air.run("doctor").expect(1).err()).contains("System.exit", "`air plugin disable quits`");

        try (Host host = air.openHost()) {
            Installed plugin = host.catalog().named("quits").get(0);
            assertThat(StartFailures.applyTo(plugin).cause()).contains("System.exit");
            assertThatThrownBy(() -> host.plugins().start("quits")).hasMessageContaining("`air plugin disable quits`");

            host.installer().setEnabled(plugin, true);
            assertThat(StartFailures.applyTo(plugin).cause()).isNull();
        }
    }

    private void installRefused() throws IOException {
        Path cut = install(declaring("bad-cut", ""), "not a whole jar");
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 100));
        install(TestJar.named("bad-bare").file("readme.txt", "no manifest"), "capability.yaml");
        install(declaring("bad-needy", "depends_on: {absent: '*'}"), "absent *, which is not installed");
        install(declaring("bad-hen", "depends_on: {bad-egg: '*'}"), "cycle: bad-hen -> bad-egg -> bad-hen");
        install(declaring("bad-egg", "depends_on: {bad-hen: '*'}"), "cycle: bad-egg -> bad-hen -> bad-egg");
        install(TestJar.named("bad-spi").manifest(header("bad-spi").replace("'1.0'", "'1.99'")), "needs SPI 1.99");
        install(TestJar.named("bad-twin").manifest(header("good")), "the id good already belongs to good");
        install(declaring("bad-claim", "namespaces: [good]"), "the namespace good already belongs to good");
        install(withSchema("bad-schema", "{type: thing}"), "there is no type thing");
        install(withSchema("bad-ref", "{$ref: 'https://schemas.invalid/event.json'}"), "nothing is fetched");

        Path escaping = plugins.resolve("bad-entry.jar");
        try (var zip = new ZipOutputStream(Files.newOutputStream(escaping))) {
            zip.putNextEntry(new ZipEntry("capability.yaml"));
            zip.write(header("bad-entry").getBytes(UTF_8));
            zip.putNextEntry(new ZipEntry("../escaped.txt"));
        }
        causes.put(escaping, "../escaped.txt");
    }

    private void installUnstartable() throws IOException {
        install(
                coded("bad-throw", "", "} public void start() { throw new IllegalStateException(\"not today\");"),
                "not today");
        install(
                coded(
                        "bad-hang",
                        "",
                        "} public void start() { new java.util.concurrent.Semaphore(0).acquireUninterruptibly();"),
                "its start timed out");

        try (FileSystem jar = FileSystems.newFileSystem(install(coded("bad-java", "", ""), "Java 99"))) {
            Path entry = jar.getPath("p/Entry.class");
            byte[] bytes = Files.readAllBytes(entry);
            bytes[7] = (byte) (44 + 99); // The major version.
            Files.write(entry, bytes);
        }
    }

    private Path install(TestJar jar, String cause) {
        Path file = jar.writeInto(plugins);
        causes.put(file, cause);
        return file;
    }

    private static String header(String id) {
        return "id: %s\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n".formatted(id);
    }

    private static TestJar declaring(String id, String declarations) {
        return TestJar.named(id).manifest(header(id) + declarations);
    }

    private static TestJar withSchema(String id, String schema) {
        return declaring(id, "events: [{type: %s.seen, persistence: durable, schema: %s}]".formatted(id, schema));
    }

    private static TestJar coded(String id, String declarations, String bind) {
        return declaring(id, "entry: p.Entry\n" + declarations)
                .source(
                        "package p; public class Entry extends air.spi.AirPlugin { public void bind(air.spi.Bindings b) { %s } }"
                                .formatted(bind));
    }
}
