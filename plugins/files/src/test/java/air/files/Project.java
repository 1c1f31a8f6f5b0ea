package air.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.store.SharedLock;
import air.spi.tools.ToolResult;
import air.testkit.CommandOutput;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A project under a real host with the files plugin. A file's content is a string of one char for each byte. */
final class Project implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    final TestHost air;

    private final Path folder;

    Project(Path folder) {
        this(folder, host -> host);
    }

    Project(Path folder, UnaryOperator<TestHost.Builder> settings) {
        this.folder = folder;
        this.air = settings.apply(TestHost.in(folder).builtIn(Path.of("target/classes")))
                .start();
    }

    Path file(String name) {
        return air.projectRoot().resolve(name);
    }

    Path put(String name, String bytes) throws IOException {
        Files.createDirectories(file(name).getParent());
        return Files.writeString(file(name), bytes, ISO_8859_1);
    }

    /** Writes a file, and has Air read it. */
    Path seen(String name, String bytes) throws IOException {
        put(name, bytes);
        ok("fs.read", "path", name);
        return file(name);
    }

    /** Calls a tool, and changes something after permission is decided, while the tool waits for the project's lock. */
    ToolResult callWithMeddling(String tool, String input, Callable<?> meddling) throws Exception {
        int earlier = air.events().ofType("tool.started").size();
        CompletableFuture<ToolResult> result;
        try (SharedLock lock = SharedLock.acquire(file(".air/local/locks/project.db"), () -> false)) {
            result = CompletableFuture.supplyAsync(() -> air.call(tool, input));
            while (!result.isDone() && air.events().ofType("tool.started").size() == earlier) {
                Thread.sleep(10);
            }
            meddling.call();
        }
        return result.get();
    }

    String bytes(String name) throws IOException {
        return Files.readString(file(name), ISO_8859_1);
    }

    int mode(String name) throws IOException {
        return (Integer) Files.getAttribute(file(name), "unix:mode") & 07777;
    }

    void chmod(String name, int mode) throws IOException {
        Files.setAttribute(file(name), "unix:mode", mode);
    }

    /** Every file, link and folder outside Air's and git's own, with its mode and content. */
    Map<String, String> snapshot() throws IOException {
        var all = new TreeMap<String, String>();
        try (Stream<Path> paths = Files.walk(air.projectRoot())) {
            for (Path path : paths.toList()) {
                String name = air.projectRoot().relativize(path).toString();
                if (name.matches("(?s)\\.(air|git)(/.*)?")) {
                    continue;
                }
                all.put(
                        name,
                        Files.isSymbolicLink(path)
                                ? "-> " + Files.readSymbolicLink(path)
                                : Integer.toOctalString(mode(name)) + " "
                                        + (Files.isRegularFile(path) ? bytes(name) : "folder"));
            }
        }
        return all;
    }

    ToolResult call(String tool, Object... keysAndValues) {
        return air.call(tool, json(keysAndValues));
    }

    JsonNode ok(String tool, Object... keysAndValues) {
        return call(tool, keysAndValues).orElseThrow();
    }

    /** The message of a call that must be recorded as a tool error. */
    String failure(String tool, Object... keysAndValues) {
        ToolResult result = call(tool, keysAndValues);
        assertThat(result.status()).as("%s", result).isEqualTo(ToolResult.Status.ERROR);
        assertThat(result.error().kind()).as("%s", result).isEqualTo("tool_error");
        assertThat(result.toolRunId()).isNotNull();
        return result.error().message();
    }

    /** Gives the Air home these permission rules. */
    void rules(String yamlList) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("home")).resolve("permissions.yaml"), "rules: " + yamlList);
    }

    JsonNode edit(String name, String old, String replacement) {
        return ok("fs.edit", "path", name, "old_string", old, "new_string", replacement);
    }

    JsonNode write(String name, String content) {
        return ok("fs.write", "path", name, "content", content);
    }

    String diffOf(JsonNode output) {
        return air.artifactText(output.path("diff_artifact_id").asText());
    }

    CommandOutput restore(String scope, Object... keysAndValues) {
        return air.command("restore " + scope, json(keysAndValues));
    }

    CommandOutput restoreSession(boolean force) {
        return restore("session", "id", air.events().all().get(0).sessionId(), "force", force);
    }

    /** Runs a program in the project, without the user's configuration, and gives all that it printed. */
    String run(String... command) throws IOException, InterruptedException {
        var builder = new ProcessBuilder(command)
                .directory(air.projectRoot().toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH", "LC_ALL"));
        builder.environment().putAll(Map.of("HOME", folder.resolve("user").toString(), "GIT_CONFIG_NOSYSTEM", "1"));
        Process process;
        try {
            process = builder.start();
        } catch (IOException missing) {
            Assumptions.assumeTrue(System.getenv("CI") != null, command[0] + " is not installed");
            throw missing;
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    String gitInBackups(String... arguments) throws IOException, InterruptedException {
        return run(Stream.concat(Stream.of("git", "-C", ".air/local/backups"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    @Override
    public void close() {
        air.close();
    }

    static String json(Object... keysAndValues) {
        var input = new LinkedHashMap<Object, Object>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            input.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        try {
            return JSON.writeValueAsString(input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
