package air.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.cli.InThisJvm;
import air.host.Host;
import air.host.HostSettings;
import air.host.approvals.Approver;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.project.Home;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs the built distribution as a user would, with a home and a project of its own and nothing of our environment. */
public final class Air {
    public static final Path INSTALL = Path.of("target/air").toAbsolutePath();

    /** Tests keep all cores busy, so none is left for compiling code that will hardly run again. */
    static final String FRUGAL = "-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=2 -XX:MaxNewSize=16m";

    private static final long MOST_MINUTES = 10;

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private Path program = INSTALL.resolve("bin/air");
    private boolean inThisJvm;
    private boolean cold;
    private Path builtIns = INSTALL.resolve("plugins");

    /** How a run ended. */
    public record Result(int exitCode, String out, String err) {
        /** Standard output, which must be exactly one JSON value. */
        public JsonNode json() {
            return parse(out);
        }

        public List<JsonNode> jsonLines() {
            return out.lines().map(Air::parse).toList();
        }

        public Result expect(int expected) {
            if (exitCode != expected) {
                throw new AssertionError("exit code %d, not %d%n%s%n%s".formatted(exitCode, expected, out, err));
            }
            return this;
        }
    }

    public Air(Path folder) {
        this.folder = folder;
        environment.put("PATH", System.getenv("PATH"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("HOME", Disk.makeFolder(folder.resolve("user")).toString());
        environment.put("AIR_HOME", home().toString());
        environment.put("AIR_JAVA_OPTS", FRUGAL);
    }

    public static JsonNode parse(String text) {
        try {
            return Json.parse(text.getBytes(UTF_8));
        } catch (Json.MalformedJson e) {
            throw new AssertionError("not one JSON value: " + text, e);
        }
    }

    public Path project() {
        return Disk.makeFolder(folder.resolve("project"));
    }

    public Path home() {
        return folder.resolve("home");
    }

    public Path database(String session) {
        return project().resolve(".air/local/sessions/" + session + "/session.db");
    }

    /** Makes the project a root of its own. Inside a checkout, Air would otherwise take that for the project. */
    public Air rooted() {
        Disk.makeFolder(project().resolve(".air/shared"));
        return this;
    }

    public Air with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    /** Spares {@link #run} and {@link #json} a process each, for a test that is not about processes. */
    public Air inThisJvm() {
        inThisJvm = true;
        return this;
    }

    public Air from(Path startScript) {
        inThisJvm = false;
        program = startScript;
        return cold();
    }

    /** Leaves the home its own cache, which is empty as at a user's first start. */
    public Air cold() {
        cold = true;
        return this;
    }

    public Air withHeap(String size) {
        return with("AIR_JAVA_OPTS", FRUGAL + " -Xmx" + size);
    }

    /** For what runs in this JVM. */
    public Air withoutBuiltIn(String jar) throws IOException {
        Path fewer = Files.createTempDirectory(folder, "built-in");
        for (Path file : Disk.list(builtIns)) {
            if (!file.endsWith(jar)) {
                Files.copy(file, fewer.resolve(file.getFileName()));
            }
        }
        builtIns = fewer;
        return this;
    }

    public Air installing(TestJar plugin) {
        plugin.writeInto(home().resolve("plugins"));
        return this;
    }

    public Result run(String... arguments) {
        return inThisJvm
                ? InThisJvm.run(project(), homeInThisJvm(), builtIns, environment, List.of(arguments))
                : inAProcess(arguments);
    }

    public Result inAProcess(String... arguments) {
        return finish(command(arguments));
    }

    /** Runs with {@code --json}, and expects success. */
    public JsonNode json(String... arguments) {
        return run(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
                .expect(0)
                .json();
    }

    /** Runs another program in the same surroundings. In a shell, Air is {@code $AIR}. */
    public Result other(String... command) {
        ProcessBuilder builder = command().command(command);
        builder.environment().put("AIR", program.toString());
        return finish(builder);
    }

    /** Asks the {@code sqlite3} program, which prints one row a line. */
    public List<String> sql(String session, String query) {
        return other("sqlite3", database(session).toString(), query)
                .expect(0)
                .out()
                .lines()
                .toList();
    }

    /** A host in this JVM, on the same project and home. */
    public Host openHost() {
        return new Host(new HostSettings(
                project(),
                homeInThisJvm(),
                builtIns,
                environment,
                Clock.systemUTC(),
                List.of(),
                null,
                Approver.unattended(Approver.Presence.ABSENT),
                false,
                notice -> {}));
    }

    /** Skips a test if a program is missing, except in CI. */
    public void needs(String... programs) {
        for (String name : programs) {
            if (other("sh", "-c", "command -v \"$0\"", name).exitCode() != 0) {
                if (System.getenv("CI") != null) {
                    throw new AssertionError(name + " is not installed");
                }
                Assumptions.abort(name + " is not installed");
            }
        }
    }

    public synchronized ProcessBuilder command(String... arguments) {
        if (!cold) {
            Caches.warm(home());
        }
        var command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(project().toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    private Home homeInThisJvm() {
        Path root = Path.of(environment.get("AIR_HOME"));
        return cold ? new Home(root) : new Home(root, Caches.OF_THIS_JVM);
    }

    public Result finish(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile(folder, "out", ".txt");
            Path err = Files.createTempFile(folder, "err", ".txt");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            if (!process.waitFor(MOST_MINUTES, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError(command.command() + " did not end");
            }
            return new Result(
                    process.exitValue(),
                    Disk.read(out).orElseThrow(),
                    Disk.read(err).orElseThrow());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("cannot run " + command.command(), e);
        }
    }
}
