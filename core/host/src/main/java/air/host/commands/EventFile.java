package air.host.commands;

import static java.util.Objects.requireNonNull;

import air.host.artifacts.ArtifactStore;
import air.host.artifacts.FindingsRecorder;
import air.host.events.Envelopes;
import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Spelling;
import air.host.json.Violation;
import air.host.manifests.Manifest;
import air.host.registry.CoreEvent;
import air.host.reports.Sample;
import air.host.reports.SourcePaths;
import air.host.sessions.Producer;
import air.host.store.Rejection;
import air.host.transfer.LineReader;
import air.spi.artifacts.Artifact;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.evidence.Diagnostic;
import air.spi.processes.ProcessResult;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Records the lines that a command wrote to {@code $AIR_EVENTS}, in order, up to the first that is rejected. */
final class EventFile {

    private static final int MOST_BATCH_BYTES = 64 << 10;
    private static final String DIAGNOSTIC = CoreEvent.DIAGNOSTIC_CREATED.type();
    private static final String EVIDENCE = CoreEvent.EVIDENCE_CREATED.type();

    private final JsonSchema lineSchema = JsonSchema.resource(EventFile.class, "event-line.schema.json");
    private final List<String> allowed;
    private final Producer producer;
    private final ProcessResult command;
    private final Path workingRoot;
    private final List<Pending> batch = new ArrayList<>();
    private final Sample<Diagnostic> diagnostics = Sample.ofDiagnostics();
    private int batchBytes;

    /** The line that a rejection is about. */
    private long lineNumber;

    private record Pending(long line, NewEvent event) {}

    EventFile(Manifest manifest, FindingsRecorder findings, ProcessResult command, Path workingRoot) {
        this.allowed = Stream.concat(
                        manifest.events().stream().map(RegisteredType::name), Stream.of(DIAGNOSTIC, EVIDENCE))
                .distinct()
                .toList();
        this.producer = findings.producer();
        this.command = command;
        this.workingRoot = workingRoot;
    }

    /** Gives the rejection, if there is one. The file is then kept as an artifact. */
    Optional<AirError> record(Path file, Cancellation cancellation) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            readAll(new LineReader(in, Envelopes.MAX_BYTES), cancellation);
            return Optional.empty();
        } catch (Rejection e) {
            Artifact kept = new ArtifactStore(producer).store("log", "events.ndjson", out -> Files.copy(file, out));
            String message = "line %d of $AIR_EVENTS was rejected: %s. See `air artifact cat %s`"
                    .formatted(lineNumber, e.getMessage(), kept.id());
            JsonNode detail = Json.object().put("code", Json.word(e.code())).put("line", lineNumber);
            return Optional.of(AirError.of(ErrorKinds.VALIDATION, message).withDetail(detail));
        }
    }

    /** Those that have been recorded. */
    Sample<Diagnostic> diagnostics() {
        return diagnostics;
    }

    private void readAll(LineReader lines, Cancellation cancellation) throws IOException {
        for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
            cancellation.throwIfCancelled();
            lineNumber++;
            try {
                JsonNode json = parse(line);
                if (!json.isMissingNode()) {
                    batch.add(new Pending(lineNumber, toEvent(json)));
                    batchBytes += line.length();
                }
            } catch (Rejection e) {
                flush();
                throw e;
            }
            if (batchBytes >= MOST_BATCH_BYTES) {
                flush();
            }
        }
        flush();
    }

    /** A batch stands or falls whole, so one that falls is tried again line by line. */
    private void flush() {
        try {
            producer.emit(batch.stream().map(Pending::event).toList());
        } catch (Rejection ofAnyLine) {
            long lastRead = lineNumber;
            for (Pending pending : batch) {
                lineNumber = pending.line();
                producer.emit(List.of(pending.event()));
            }
            lineNumber = lastRead;
        }
        batch.clear();
        batchBytes = 0;
    }

    private static JsonNode parse(LineReader.Line line) {
        if (line.tooLong()) {
            throw new Rejection(Rejection.Code.TOO_LARGE, "it is longer than the limit of 16 MiB");
        }
        try {
            return Json.parse(line.buffer(), line.offset(), line.length(), Envelopes.MAX_VALUES);
        } catch (Json.MalformedJson e) {
            throw new Rejection(
                    e.isPastLimit() ? Rejection.Code.TOO_LARGE : Rejection.Code.MALFORMED_JSON,
                    "it is not JSON at column " + e.column() + ": " + e.getMessage(),
                    e);
        }
    }

    private NewEvent toEvent(JsonNode line) {
        List<Violation> violations = lineSchema.check(line, "$");
        if (!violations.isEmpty()) {
            throw new Rejection(Rejection.Code.INVALID_ENVELOPE, Violation.describe(violations));
        }
        String type = line.path("type").asText();
        if (!allowed.contains(type)) {
            throw new Rejection(
                    Rejection.Code.FORBIDDEN,
                    "a command may emit only its capability's own types, %s and %s, not %s%s"
                            .formatted(DIAGNOSTIC, EVIDENCE, Violation.abbreviate(type), Spelling.hint(type, allowed)));
        }
        JsonNode payload = line.path("payload");
        if (payload instanceof ObjectNode fields && type.equals(DIAGNOSTIC)) {
            completeDiagnostic(fields);
        } else if (payload instanceof ObjectNode fields && type.equals(EVIDENCE)) {
            completeEvidence(fields);
        }
        return new NewEvent(type, line.has("version") ? line.path("version").asInt() : null, payload);
    }

    private void completeDiagnostic(ObjectNode payload) {
        payload.put("command_run_id", command.commandRunId());
        fill(payload, "diagnostic_id", producer.newId("dia"));
        fill(payload, "severity", "error");
        if (payload.path("file").isTextual()) {
            payload.put("file", SourcePaths.relative(payload.path("file").asText(), workingRoot));
        }
        Diagnostic.Severity severity = switch (payload.path("severity").asText()) {
            case "error", "fatal" -> Diagnostic.Severity.ERROR;
            case "warning" -> Diagnostic.Severity.WARNING;
            default -> Diagnostic.Severity.NOTE;
        };
        Diagnostic.Builder diagnostic = Diagnostic.builder(
                        severity, payload.path("message").asText())
                .diagnosticId(Json.text(payload, "diagnostic_id"))
                .at(Json.text(payload, "file"), Json.integer(payload, "line"), Json.integer(payload, "column"))
                .code(Json.text(payload, "code"))
                .language(Json.text(payload, "language"))
                .toolchain(Json.text(payload, "toolchain"))
                .printedBy(command.commandRunId(), Json.text(payload, "artifact_id"));
        fill(payload, "semantic_signature", FindingsRecorder.signature(diagnostic.build()));
        diagnostics.add(diagnostic
                .semanticSignature(Json.text(payload, "semantic_signature"))
                .build());
    }

    private void completeEvidence(ObjectNode payload) {
        if (payload.path("kind").asText().equals("verification")) {
            throw new Rejection(Rejection.Code.FORBIDDEN, "evidence of the kind verification is the host's own");
        }
        payload.put("tool_run_id", requireNonNull(producer.toolRunId())).put("command_run_id", command.commandRunId());
        fill(payload, "evidence_ref_id", producer.newId("evi"));
        if (!payload.has("ref")) {
            payload.put("ref", command.output().uri())
                    .put("artifact_id", command.output().id());
        }
    }

    private static void fill(ObjectNode payload, String key, String value) {
        if (!payload.has(key)) {
            payload.put(key, value);
        }
    }
}
