package air.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.spi.tools.ToolResult;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unreadable folders and mounts need a process with other rights, so the distribution's tests have those. */
class ScanTest {

    private Path tree;

    @AutoClose
    private TestHost air;

    @BeforeEach
    void startHost(@TempDir Path folder) throws IOException {
        air = TestHost.in(folder).builtIn(Path.of("target/classes")).start();
        tree = Files.createDirectory(air.projectRoot().resolve("tree"));
    }

    /** JUnit cannot remove paths that are too long for the system. */
    @AfterEach
    void removeTree() throws Exception {
        sh("cd .. && rm -rf tree");
    }

    @Test
    void nothingIsExcluded() throws IOException {
        air.write(".gitignore", "build\n");
        List.of(".git/HEAD", "build/a.o", "node_modules/x/index.js").forEach(file -> air.write(file, ""));

        JsonNode summary = air.call("project.scan", "{}").orElseThrow();

        assertThat(entries(summary)).containsKeys(".git/HEAD", "build/a.o", "node_modules/x/index.js", ".air/local");
        air.assertReplayable();
    }

    @Test
    void eachKindIsRecordedAndNoneIsOpenedOrFollowed() throws Exception {
        sh("""
                mkdir src; printf hello > src/a.cpp; chmod 640 src/a.cpp; mkfifo pipe
                ln -s .. src/up; ln -s loop loop; ln -s /absent dangling""");
        Files.setLastModifiedTime(tree.resolve("src/a.cpp"), FileTime.fromMillis(1234));
        try (var socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(tree.resolve("socket")));
        }

        CommandOutput output = air.command("scan", "{\"path\": \"tree\"}");

        String id = output.json().path("artifact_id").asText();
        assertThat(output.json()).hasToString("""
                {"files":1,"directories":1,"symlinks":3,"special":2,"errors":0,"warnings":0,"bytes":5,"problems":[],\
                "artifact_id":"%s"}""".formatted(id));
        assertThat(output.lines())
                .containsExactly(
                        "1 file, 1 folder, 3 links, 2 special files", "The whole list: air artifact cat " + id);
        Map<String, JsonNode> entries = entries(output.json());
        assertThat(entries).containsOnlyKeys("src", "src/a.cpp", "src/up", "loop", "dangling", "pipe", "socket");
        assertThat(entries.get("src/a.cpp")).hasToString("""
                {"path":"src/a.cpp","type":"file","size":5,"mode":"640","mtime_ms":1234}""");
        assertThat(entries.get("src/up").path("target").asText()).isEqualTo("..");
        assertThat(entries.get("dangling").path("target").asText()).isEqualTo("/absent");
    }

    @Test
    void anyNameKeepsItsBytes() throws Exception {
        sh("""
                touch "$(printf 'two\\nlines "')" größe
                latin=$(printf 'caf\\351'); mkdir "$latin"; touch "$latin/100%"; ln -s "../$latin" link""");

        Map<String, JsonNode> entries = entries(scan());

        assertThat(entries).containsOnlyKeys("two\nlines \"", "größe", "caf\ufffd", "caf\ufffd/100%", "link");
        assertThat(entries.get("größe").has("path_bytes")).isFalse();
        assertThat(entries.get("caf\ufffd/100%").path("path_bytes").asText()).isEqualTo("caf%E9/100%25");
        assertThat(entries.get("link").path("target_bytes").asText()).isEqualTo("../caf%E9");
    }

    @Test
    void depthHasNoLimit() throws Exception {
        String thousand = "d/".repeat(1000);
        sh(
                "mkdir d; ln -s here d/link; for _ in 1 2 3 4 5; do mkdir -p up/%1$s; mv d up/%1$s; mv up/d d; rmdir up; done"
                        .formatted(thousand));

        JsonNode summary = scan();

        assertThat(summary.path("errors").asInt()).isZero();
        assertThat(summary.path("directories").asInt()).isEqualTo(5001);
        assertThat(entries(summary)
                        .get(thousand.repeat(5) + "d/link")
                        .path("target")
                        .asText())
                .isEqualTo("here");
    }

    @Test
    void aWideTreeIsListedAsTheJdkWalksIt() throws IOException {
        var random = new Random(4);
        var folders = new ArrayList<>(List.of(tree));
        for (int i = 0; i < 4000; i++) {
            Path child = folders.get(random.nextBoolean() ? 0 : random.nextInt(folders.size()))
                    .resolve("n" + i);
            if (random.nextInt(4) == 0) {
                folders.add(Files.createDirectory(child));
            } else {
                Files.createFile(child);
            }
        }

        try (Stream<Path> walked = Files.walk(tree)) {
            assertThat(entries(scan()).keySet())
                    .isEqualTo(walked.skip(1)
                            .map(file -> tree.relativize(file).toString())
                            .collect(toSet()));
        }
        assertThat(openFolders()).isEmpty();
    }

    @Test
    void progressCountsEntries(@TempDir Path folder) {
        TestJar watcher = TestJar.named("watcher").manifest("""
                {id: watcher, version: 1.0.0, spi: "1.0", description: Watches., entry: watcher.Entry,
                 tools: [{name: watcher.run, description: Watches a scan., input_schema: {type: object}}]}
                """).source("""
                package watcher;
                public class Entry extends air.spi.AirPlugin {
                    public void bind(air.spi.Bindings b) {
                        b.tool("watcher.run", Object.class, r -> {
                            var seen = new StringBuffer();
                            try (var progress = r.events().subscribe(
                                    "tool.progress", event -> seen.append(event.payload().path("message")))) {
                                r.tools().call("project.scan", r.input()).orElseThrow();
                            }
                            return java.util.Map.of("seen", seen.toString());
                        });
                    }
                }""");

        try (TestHost watched = TestHost.in(folder)
                .builtIn(Path.of("target/classes"))
                .plugin(watcher)
                .start()) {
            assertThat(watched.call("watcher.run", "{}")
                            .orElseThrow()
                            .path("seen")
                            .asText())
                    .matches("(\"\\d+ entries\")+");
        }
    }

    @Test
    void cancellingKeepsNoArtifactAndNoDescriptor() throws Exception {
        sh("seq 2000 | xargs mkdir");

        ToolResult result = air.call(
                "project.scan",
                "{\"path\": \"tree\"}",
                () -> !air.events().ofType("tool.started").isEmpty());

        assertThat(result.status()).isEqualTo(ToolResult.Status.CANCELLED);
        air.events().assertNone("artifact.created");
        assertThat(openFolders()).isEmpty();
    }

    @Test
    void aFullDiskEndsTheWalk() throws Exception {
        sh("seq 2000 | xargs mkdir");

        assertThatThrownBy(() -> {
                    try (OutputStream full = Files.newOutputStream(Path.of("/dev/full"));
                            var walk = new Walk(tree, full, new Tally())) {
                        walk.endsWithin(Duration.ofMinutes(1));
                    }
                })
                .isInstanceOf(IOException.class);
        assertThat(openFolders()).isEmpty();
    }

    @Test
    void onlyAFolderCanBeScanned() throws Exception {
        sh("mkfifo pipe");

        assertThat(air.call("project.scan", "{\"path\": \"tree/pipe\"}").error().message())
                .endsWith("is not a folder");
        assertThat(air.call("project.scan", "{\"path\": \"absent\"}").error().message())
                .endsWith("no such file or folder");
    }

    private JsonNode scan() {
        return air.call("project.scan", "{\"path\": \"tree\"}").orElseThrow();
    }

    /** Fails if a path stands twice. */
    private Map<String, JsonNode> entries(JsonNode summary) throws IOException {
        String text = air.artifactText(summary.path("artifact_id").asText());
        try (MappingIterator<JsonNode> lines =
                new ObjectMapper().readerFor(JsonNode.class).readValues(text)) {
            List<JsonNode> entries = lines.readAll();
            assertThat(text).hasLineCount(entries.size());
            return entries.stream()
                    .collect(Collectors.toMap(entry -> entry.path("path").asText(), entry -> entry));
        }
    }

    private List<String> openFolders() throws IOException {
        Process listing = new ProcessBuilder(
                        "ls", "-l", "/proc/" + ProcessHandle.current().pid() + "/fd")
                .start();
        return new String(listing.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.contains(tree.toString()))
                .toList();
    }

    private void sh(String script) throws Exception {
        Process shell = new ProcessBuilder("sh", "-ec", script)
                .directory(tree.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(output).isZero();
    }
}
