package air.distribution;

import static java.util.stream.Collectors.joining;

import air.host.json.Json;
import air.host.project.Disk;
import air.testkit.CommandOutput;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A git repository, a scheduler in this JVM and real workers. The model answers each task by its title. */
final class Team implements AutoCloseable {

    static final Turn DONE = Turn.text("Done.");

    final Air cli;
    final TestHost air;
    final ScriptedModel model;

    private final Path folder;
    private final Scripted scripted;
    private final Map<String, Function<ModelRequest, Turn>> scripts = new ConcurrentHashMap<>();

    Team(Path folder) {
        this(folder, UnaryOperator.identity());
    }

    Team(Path folder, UnaryOperator<TestHost.Builder> more) {
        this.folder = folder;
        cli = new Air(folder).inThisJvm().with("AIR_MODEL", "anthropic/m");
        cli.needs("git");
        sh("mkdir ../bin && ln -s \"$AIR\" ../bin/air && git init -q && echo one > notes.txt");
        commit();
        scripted = new Scripted(
                folder,
                host -> more.apply(host.variable("HOME", folder.resolve("user").toString())
                        .variable("AIR_JAVA_OPTS", Air.FRUGAL)
                        .variable("JAVA_HOME", System.getProperty("java.home"))));
        air = scripted.air;
        model = scripted.model.otherwise(request ->
                scripts.getOrDefault(titleOf(request), unknown -> DONE).apply(request));
        model.variables().forEach(cli::with);
    }

    static Turn call(String tool, String looseJson) {
        return Turn.call(tool, looseJson.replace('\'', '"'));
    }

    static Turn write(String path, String content) {
        return Turn.call("fs_write", Json.write(Json.object().put("path", path).put("content", content)));
    }

    static Turn shell(String line) {
        return Turn.call("shell_run", Json.write(Json.object().put("command", line)));
    }

    static void await(BooleanSupplier condition) {
        Instant deadline = Instant.now().plusSeconds(120);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("a condition did not come to hold within two minutes");
            }
            LockSupport.parkNanos(20_000_000);
        }
    }

    String sh(String line) {
        return cli.other("sh", "-c", line).expect(0).out();
    }

    void commit() {
        sh("git add -A && git -c user.name=Test -c user.email=test@example.org commit -qm Start");
    }

    Path file(String name) {
        return cli.project().resolve(name);
    }

    /** The turns of each attempt at a task, or of the main agent for a prompt. The model ends its turn after them. */
    void on(String title, Turn... turns) {
        on(title, request -> request.replies() < turns.length ? turns[request.replies()] : DONE);
    }

    void on(String title, Function<ModelRequest, Turn> script) {
        scripts.put(title, script);
    }

    List<ModelRequest> requests(String title) {
        return model.requests().stream()
                .filter(request -> titleOf(request).equals(title))
                .toList();
    }

    /** What the latest worker of a task was asked. */
    String briefing(String title) {
        List<ModelRequest> requests = requests(title);
        return requests.get(requests.size() - 1).messages().get(0).text();
    }

    /** Each task is its id, which is also its title, and perhaps a comma and more keys. */
    CommandOutput add(String... tasks) {
        return addFile(Stream.of(tasks)
                .map(task -> "  - {id: %s, title: %s}\n".formatted(task.split(",")[0], task))
                .collect(joining("", "tasks:\n", "")));
    }

    CommandOutput addFile(String content) {
        Path file = folder.resolve("tasks.yaml");
        Disk.replace(file, content);
        return air.command("task add", Json.write(Json.object().put("file", file.toString())));
    }

    CommandOutput command(String name, String looseJson) {
        return air.command(name, looseJson.replace('\'', '"'));
    }

    JsonNode tool(String name, String looseJson) {
        return air.call(name, looseJson.replace('\'', '"')).orElseThrow();
    }

    /** Gives each task as its id, status and attempts. */
    List<String> run() {
        return states(command("task run", "{}").json());
    }

    CompletableFuture<List<String>> start() {
        return CompletableFuture.supplyAsync(this::run, work -> new Thread(work).start());
    }

    List<String> list() {
        return states(command("task list", "{}").json());
    }

    JsonNode show(String id) {
        return command("task show", "{'id': '" + id + "'}").json();
    }

    /** One field of each event of a type. */
    List<String> fields(String type, String pointer) {
        return air.events().payloads(type).stream()
                .map(payload -> payload.at(pointer).asText())
                .toList();
    }

    static List<String> states(JsonNode rows) {
        return Json.list(
                rows, row -> row.path("id").asText() + " " + row.path("status").asText() + " " + row.path("attempts"));
    }

    private static String titleOf(ModelRequest request) {
        return request.messages().get(0).text().lines().findFirst().orElse("").replaceFirst("^Task: ", "");
    }

    @Override
    public void close() {
        scripted.close();
        // JUnit warns of a link that leads out of its temporary folder.
        Disk.deleteTree(folder.resolve("bin"));
    }
}
