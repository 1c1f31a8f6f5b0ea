package air.host.processes;

import static java.util.Objects.requireNonNullElse;

import air.host.artifacts.ArtifactStore;
import air.host.artifacts.FindingsRecorder;
import air.host.artifacts.PendingArtifact;
import air.host.json.Errors;
import air.host.json.Json;
import air.host.project.Disk;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.spi.artifacts.Artifact;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.evidence.Diagnostic;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** One run of a program, from its {@code command.started} event to its outcome. */
public final class CommandRun {

    /** The key in the metadata of {@code command.started} under which recovery finds the ids of its logs. */
    public static final String LOGS = "logs";

    private static final long POLL_MILLIS = 50;

    private final ProcessService service;
    private final FindingsRecorder findings;
    private final Producer producer;
    private final Cancellation cancellation;
    private final ProcessSpec spec;
    private final Path directory;
    private final String id;
    private final ObjectNode outcome = Json.object();
    private long deltaSequence;

    private enum Ending {
        EXITED,
        TIMED_OUT,
        CANCELLED
    }

    private record Result(
            String commandRunId,
            int exitCode,
            boolean timedOut,
            Duration duration,
            Artifact output,
            Optional<Artifact> errorOutput,
            List<Diagnostic> diagnostics)
            implements ProcessResult {

        Result with(List<Diagnostic> found) {
            return new Result(commandRunId, exitCode, timedOut, duration, output, errorOutput, found);
        }
    }

    public CommandRun(
            ProcessService service,
            FindingsRecorder findings,
            Cancellation cancellation,
            ProcessSpec spec,
            Path workingRoot) {
        this.service = service;
        this.findings = findings;
        this.producer = findings.producer();
        this.cancellation = cancellation;
        this.spec = spec;
        this.directory = workingRoot.resolve(spec.directory());
        this.id = producer.newId("cmd");
        outcome.put("command_run_id", id);
    }

    public ProcessResult run() {
        cancellation.throwIfCancelled();
        var artifacts = new ArtifactStore(producer);
        String name = program().substring(program().lastIndexOf('/') + 1);
        try (PendingArtifact output = artifacts.begin("log", name + ".log");
                PendingArtifact errors = artifacts.begin("log", name + ".stderr.log")) {
            recordStart(output, errors);
            try {
                return recordEnd(execute(output, errors));
            } catch (IOException | RuntimeException e) {
                AirException failure = explain(e);
                recordFailure(failure.error());
                throw failure;
            }
        } catch (IOException e) {
            throw Disk.failure("keep the output of " + program(), e);
        }
    }

    private void recordStart(PendingArtifact output, PendingArtifact errors) {
        ObjectNode payload = Json.object()
                .put("command_run_id", id)
                .put("tool_run_id", producer.toolRunId())
                .put("command", ShellWords.join(spec.command()))
                .put("cwd", directory.toString())
                .removeNulls();
        payload.putObject("metadata")
                .putObject(LOGS)
                .put(outputKey(), output.id())
                .put("stderr_artifact_id", errors.id());
        producer.emit(CoreEvent.COMMAND_STARTED, payload);
    }

    private Result execute(PendingArtifact output, PendingArtifact errors) throws IOException {
        requireRunnable();
        long start = System.nanoTime();
        Process process = service.start(spec, directory);
        Consumer<String> lines = spec.lineListener().map(this::guarded).orElse(null);
        var outputPump = new OutputPump(process.getInputStream(), output.stream(), lines);
        var errorPump = new OutputPump(process.getErrorStream(), errors.stream(), lines);
        Ending ending = Ending.CANCELLED;
        try {
            service.admit(process);
            ending = await(process, start, outputPump, errorPump);
        } finally {
            if (ending != Ending.EXITED) {
                service.stop(process);
            }
            service.exited(process);
        }
        Duration duration = Duration.ofNanos(System.nanoTime() - start);
        OutputPump.Mark outputAtExit = outputPump.mark();
        OutputPump.Mark errorsAtExit = errorPump.mark();
        outputPump.finish(outputAtExit);
        errorPump.finish(errorsAtExit);
        publishDeltas(outputPump, errorPump);

        Artifact log = output.commit(id);
        Optional<Artifact> errorLog = errorPump.isEmpty() ? Optional.empty() : Optional.of(errors.commit(id));
        outcome.put("exit_code", process.exitValue())
                .put("duration_ms", duration.toMillis())
                .put(outputKey(), log.id());
        errorLog.ifPresent(artifact -> outcome.put("stderr_artifact_id", artifact.id()));
        if (ending == Ending.CANCELLED) {
            throw new AirException(ErrorKinds.CANCELLED, program() + " was cancelled");
        }
        return new Result(id, process.exitValue(), ending == Ending.TIMED_OUT, duration, log, errorLog, List.of());
    }

    private void requireRunnable() {
        if (!Files.isDirectory(directory)) {
            throw cannotRun(": " + directory + " is no folder");
        }
        if (!service.canRun(spec, directory)) {
            throw cannotRun(
                    program().contains("/") && Files.isRegularFile(directory.resolve(program()))
                            ? ": it is not executable"
                            : ": it is not installed, or not on the PATH");
        }
        if (!Files.isExecutable(directory)) {
            throw cannotRun(" in " + directory + ": permission denied");
        }
        Optional<Path> unreadable = spec.input().map(directory::resolve).filter(file -> !Files.isReadable(file));
        if (unreadable.isPresent()) {
            throw cannotRun(": its input " + unreadable.get() + " cannot be read");
        }
    }

    private AirException cannotRun(String why) {
        return new AirException(ErrorKinds.ENVIRONMENT, "cannot run " + program() + why);
    }

    private Ending await(Process process, long start, OutputPump output, OutputPump errors) throws IOException {
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                output.checkHealth();
                errors.checkHealth();
                publishDeltas(output, errors);
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                if (cancellation.isCancelled()) {
                    return Ending.CANCELLED;
                }
                if (spec.timeout()
                        .filter(limit -> elapsed.compareTo(limit) >= 0)
                        .isPresent()) {
                    return Ending.TIMED_OUT;
                }
            }
            return Ending.EXITED;
        } catch (InterruptedException e) {
            return Ending.CANCELLED;
        }
    }

    private Result recordEnd(Result result) throws IOException {
        List<Diagnostic> diagnostics = findings.report(spec.diagnoser().diagnose(result).stream()
                .map(found -> found.toBuilder()
                        .printedBy(
                                id,
                                requireNonNullElse(
                                        found.artifactId(), result.output().id()))
                        .build())
                .toList());
        if (result.timedOut()) {
            long limit = spec.timeout().orElseThrow().toMillis();
            recordFailure(AirError.of(ErrorKinds.TIMEOUT, program() + " was stopped at its limit of " + limit + " ms"));
        } else {
            ObjectNode payload = outcome.deepCopy();
            diagnostics.forEach(
                    diagnostic -> payload.withArrayProperty("diagnostic_ids").add(diagnostic.diagnosticId()));
            producer.emit(CoreEvent.COMMAND_COMPLETED, payload);
        }
        return result.with(diagnostics);
    }

    private void recordFailure(AirError error) {
        producer.emit(CoreEvent.COMMAND_FAILED, outcome.deepCopy().set("error", Errors.toJson(error)));
    }

    private void publishDeltas(OutputPump output, OutputPump errors) {
        output.takeDelta().ifPresent(delta -> publish(CoreEvent.COMMAND_STDOUT_DELTA, delta));
        errors.takeDelta().ifPresent(delta -> publish(CoreEvent.COMMAND_STDERR_DELTA, delta));
    }

    private void publish(CoreEvent type, OutputPump.Delta delta) {
        producer.emit(
                type,
                Json.object()
                        .put("command_run_id", id)
                        .put("chunk", delta.text())
                        .put("sequence", deltaSequence++)
                        .put("truncated", delta.truncated()));
    }

    /** A listener only observes, so its failure must not cost the output. */
    private Consumer<String> guarded(Consumer<String> listener) {
        return line -> {
            try {
                listener.accept(line);
            } catch (RuntimeException | LinkageError | AssertionError e) {
                LoggerFactory.getLogger(CommandRun.class).error("A listener to the output of {} failed", program(), e);
            }
        };
    }

    private AirException explain(Exception failure) {
        if (failure instanceof AirException meant) {
            return meant;
        }
        if (failure instanceof IOException io) {
            return Disk.failure("run " + program(), io);
        }
        LoggerFactory.getLogger(CommandRun.class).error("Reading the output of {} failed", program(), failure);
        return new AirException(
                ErrorKinds.PLUGIN, "reading the output of " + program() + " failed: " + failure, failure);
    }

    private String outputKey() {
        return spec.combinesOutput() ? "combined_artifact_id" : "stdout_artifact_id";
    }

    private String program() {
        return spec.command().get(0);
    }
}
