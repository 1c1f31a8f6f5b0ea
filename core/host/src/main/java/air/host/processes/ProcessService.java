package air.host.processes;

import static java.nio.charset.StandardCharsets.UTF_8;

import air.host.json.Lazy;
import air.host.json.Violation;
import air.host.project.Disk;
import air.host.project.Home;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.processes.ProcessSpec;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Starts programs, each in a process session of its own that cannot outlive the host. */
public final class ProcessService implements AutoCloseable {

    private static final Set<String> PROVIDER_KEYS =
            Set.of("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY");

    /** Waits for the word that the watchdog knows of this session, so that no moment is unguarded. */
    private static final String GATE = "read -r _ && exec \"$@\"";

    private static final int LONGEST_ANSWER = 4096;

    private final Map<String, String> environment;
    private final Supplier<List<String>> secretVariables;
    private final Supplier<Optional<Path>> setsid;
    private @Nullable Watchdog watchdog;

    public ProcessService(Map<String, String> userEnvironment, Home home, Supplier<List<String>> secretVariables) {
        this.secretVariables = secretVariables;
        var inherited = new HashMap<>(userEnvironment);
        inherited.keySet().removeAll(PROVIDER_KEYS);
        inherited.put("AIR_PARENT", home.root().toString());
        environment = Map.copyOf(inherited);
        setsid = Lazy.of(() -> search("setsid", "/usr/bin:/bin:" + path(), Path.of("/")));
    }

    /** Finds a program as a shell in that folder would. */
    public Optional<Path> find(String program, Path directory) {
        return search(program, path(), directory);
    }

    /** Runs a read-only query of the host's own, unrecorded. It gives the output, or nothing if the program fails. */
    public Optional<byte[]> query(List<String> command, Path directory) {
        if (find(command.get(0), directory).isEmpty()) {
            return Optional.empty();
        }
        try {
            Process process = Threads.start(
                    builder(ProcessSpec.of(command), directory).redirectError(ProcessBuilder.Redirect.DISCARD));
            admit(process);
            byte[] output = process.getInputStream().readAllBytes();
            boolean succeeded = Threads.awaitExit(process) == 0;
            exited(process);
            return succeeded ? Optional.of(output) : Optional.empty();
        } catch (IOException e) {
            throw Disk.failure("run " + command.get(0), e);
        }
    }

    /** Asks a program about itself, unrecorded and outside the project. It gives the start of the answer, or throws. */
    public String probe(List<String> command, Duration limit) {
        String line = ShellWords.join(command);
        try {
            Process process = start(ProcessSpec.of(command).combiningOutput(), Path.of("/"));
            admit(process);
            boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (!ended) {
                stop(process);
            }
            exited(process);
            // What a child that it left behind may still write is not waited for.
            try (InputStream out = process.getInputStream()) {
                String answer = new String(out.readNBytes(Math.min(out.available(), LONGEST_ANSWER)), UTF_8).strip();
                if (!ended || process.exitValue() != 0) {
                    String how = ended
                            ? "exited with " + process.exitValue()
                            : "did not end within " + limit.toSeconds() + " s";
                    throw new AirException(
                            ErrorKinds.ENVIRONMENT,
                            "`" + line + "` " + how + (answer.isEmpty() ? "" : ": " + Violation.abbreviate(answer)));
                }
                return answer;
            }
        } catch (IOException e) {
            throw Disk.failure("run " + line, e);
        } catch (InterruptedException e) {
            throw new AirException(ErrorKinds.CANCELLED, "cancelled", e);
        }
    }

    /** Stops what finished commands have left running. */
    @Override
    public synchronized void close() {
        try (Watchdog open = watchdog) {
            watchdog = null;
        } catch (IOException e) {
            LoggerFactory.getLogger(ProcessService.class).warn("The watchdog was already gone", e);
        }
    }

    boolean canRun(ProcessSpec spec, Path directory) {
        return search(spec.command().get(0), spec.environment().getOrDefault("PATH", path()), directory)
                .isPresent();
    }

    /** Makes the process of a program, which does not run until it is {@linkplain #admit admitted}. */
    Process start(ProcessSpec spec, Path directory) throws IOException {
        return Threads.start(builder(spec, directory));
    }

    /** Starts a trusted program under watch, with exactly this environment, and with its input left open. */
    Process startTalking(List<String> command, Map<String, String> variables) throws IOException {
        var builder = new ProcessBuilder(gated(command, "")).directory(new File("/"));
        builder.environment().clear();
        builder.environment().putAll(variables);
        return startTalking(builder);
    }

    /** Starts any program under watch, with its input left open. */
    Process startTalking(ProcessSpec spec, Path directory) throws IOException {
        return startTalking(builder(spec, directory).command(gated(spec.command(), "")));
    }

    private Process startTalking(ProcessBuilder builder) throws IOException {
        Process process = Threads.start(builder);
        watch(process);
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        return process;
    }

    /** Puts a process under watch, and lets its program run. */
    void admit(Process process) throws IOException {
        try (OutputStream gate = process.getOutputStream()) {
            watch(process);
            gate.write('\n');
        }
    }

    synchronized void exited(Process process) throws IOException {
        if (watchdog != null && watchdog.isAlive()) {
            watchdog.release(process.pid());
        }
    }

    /** Sends INT, then TERM, then KILL to every process of a command's session, and waits until none is left. */
    void stop(Process process) throws IOException {
        Optional<Path> sessions = setsid.get();
        if (sessions.isPresent()) {
            var stopper = new Watchdog(sessions.get());
            stopper.watch(process.pid());
            stopper.stopAll();
        } else {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        // Through the handle, which unlike the process leaves its output readable.
        process.toHandle().destroyForcibly();
        Threads.awaitExit(process);
    }

    /** Without {@code setsid}, as on macOS, there are no sessions to watch. */
    private synchronized void watch(Process process) throws IOException {
        Optional<Path> sessions = setsid.get();
        if (sessions.isPresent()) {
            if (watchdog == null || !watchdog.isAlive()) {
                watchdog = new Watchdog(sessions.get());
            }
            watchdog.watch(process.pid());
        }
    }

    private List<String> gated(List<String> program, String redirection) {
        var command = new ArrayList<String>();
        setsid.get().ifPresent(found -> command.add(found.toString()));
        command.addAll(List.of("/bin/sh", "-c", GATE + redirection, "air"));
        command.addAll(program);
        return command;
    }

    private ProcessBuilder builder(ProcessSpec spec, Path directory) {
        String input = spec.input().map(directory::resolve).map(Path::toString).orElse("/dev/null");
        List<String> command = gated(spec.command(), " <" + ShellWords.join(List.of(input)));
        var builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(spec.combinesOutput());
        builder.environment().clear();
        builder.environment().putAll(environment);
        secretVariables.get().forEach(builder.environment()::remove);
        builder.environment().putAll(spec.environment());
        return builder;
    }

    private String path() {
        return environment.getOrDefault("PATH", "/usr/local/bin:/usr/bin:/bin");
    }

    private static Optional<Path> search(String program, String path, Path directory) {
        Stream<Path> folders = program.contains("/")
                ? Stream.of(directory)
                : Stream.of(path.split(":")).map(directory::resolve);
        return folders.map(folder -> folder.resolve(program))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}
