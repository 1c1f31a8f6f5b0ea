package air.host.commands;

import static java.util.Objects.requireNonNull;

import air.host.artifacts.FindingsRecorder;
import air.host.json.Json;
import air.host.manifests.CommandTemplate;
import air.host.manifests.ToolDeclaration;
import air.host.processes.CommandRun;
import air.host.processes.ProcessService;
import air.host.project.Disk;
import air.host.project.Project;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Runs a permitted call of a tool that a program serves. */
public record CommandTool(CommandCall call, ProcessService processes, FindingsRecorder findings, Path workingRoot) {

    private static final int MOST_JSON_BYTES = 8 << 20;
    private static final int MOST_JSON_VALUES = 500_000;

    public JsonNode run(Cancellation cancellation) {
        try (RunFolder files = RunFolder.make(findings.producer())) {
            Files.writeString(files.input(), Json.write(call.input()) + "\n");
            Files.createFile(files.events());
            ProcessSpec spec = spec(files);
            ProcessResult result = new CommandRun(processes, findings, cancellation, spec, workingRoot).run();
            var events = new EventFile(call.manifest(), findings, result, workingRoot);
            Optional<AirError> rejection = events.record(files.events(), cancellation);
            boolean failsTheRun = result.timedOut() || (!result.succeeded() && !tool().verification());
            if (failsTheRun) {
                throw failure(result, spec, rejection);
            }
            if (rejection.isPresent()) {
                throw new AirException(rejection.get(), null);
            }
            if (tool().verification()) {
                return findings.json()
                        .write(new CheckStep(call, findings, result, workingRoot)
                                .conclude(files, events.diagnostics()));
            }
            return tool().printsText() ? text(result) : json(result);
        } catch (IOException e) {
            throw Disk.failure("exchange files with " + tool().name(), e);
        }
    }

    private ProcessSpec spec(RunFolder files) {
        Project project = findings.producer().session().services().project();
        Map<String, String> places = Map.of(
                CommandTemplate.CAPABILITY_DIR, call.folder().toString(),
                CommandTemplate.DATA_DIR,
                        project.makeDataFolder(call.manifest().id()).toString(),
                CommandTemplate.JUNIT_FILE, files.junit().toString(),
                CommandTemplate.SARIF_FILE, files.sarif().toString());
        ProcessSpec spec = ProcessSpec.of(call.arguments(places))
                .reading(files.input())
                .withVariable("AIR_EVENTS", files.events().toString())
                .withVariable("AIR_CONFIG", Json.write(call.settings()));
        places.forEach((name, path) -> spec.withVariable(requireNonNull(CommandCall.VARIABLES.get(name)), path));
        if (tool().timeout() != null || tool().verifier() != null) {
            spec.withTimeout(tool().timeout());
        }
        return tool().verification() ? spec.combiningOutput() : spec;
    }

    private AirException failure(ProcessResult result, ProcessSpec spec, Optional<AirError> rejection)
            throws IOException {
        String how = result.timedOut()
                ? " was stopped at its limit of " + spec.timeout().orElseThrow().toMillis() + " ms"
                : " exited with " + result.exitCode();
        String lastWords = Excerpts.end(result.errorOutput().orElse(result.output()));
        String message = tool().name()
                + how
                + (lastWords.isEmpty() ? "" : ": " + lastWords)
                + rejection.map(error -> "\nAlso, " + error.message()).orElse("");
        return new AirException(
                AirError.of(result.timedOut() ? ErrorKinds.TIMEOUT : ErrorKinds.TOOL, message)
                        .withDetail(text(result)),
                null);
    }

    private static ObjectNode text(ProcessResult result) throws IOException {
        ObjectNode output = Json.object()
                .put("exit_code", result.exitCode())
                .put("stdout", "")
                .put("stderr", "");
        Excerpts.put(output, "stdout", result.output());
        if (result.errorOutput().isPresent()) {
            Excerpts.put(output, "stderr", result.errorOutput().get());
        }
        return output;
    }

    private JsonNode json(ProcessResult result) throws IOException {
        Path file = result.output().file();
        if (Files.size(file) > MOST_JSON_BYTES) {
            throw invalidOutput("it is larger than the limit of 8 MiB", result);
        }
        try {
            byte[] bytes = Files.readAllBytes(file);
            JsonNode output = Json.parse(bytes, 0, bytes.length, MOST_JSON_VALUES);
            if (output.isMissingNode()) {
                throw invalidOutput("it is empty", result);
            }
            return output;
        } catch (Json.MalformedJson e) {
            throw invalidOutput(e.located(), result);
        }
    }

    private AirException invalidOutput(String why, ProcessResult result) {
        return new AirException(
                ErrorKinds.PLUGIN,
                "the output of %s cannot be read as JSON: %s. See `air artifact cat %s`"
                        .formatted(tool().name(), why, result.output().id()));
    }

    private ToolDeclaration tool() {
        return call.tool();
    }
}
