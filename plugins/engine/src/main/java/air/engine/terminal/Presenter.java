package air.engine.terminal;

import static java.util.stream.Collectors.joining;

import air.engine.api.Check;
import air.engine.api.EngineEvent;
import air.engine.api.RunObserver;
import air.engine.api.RunResult;
import air.engine.api.Usage;
import air.engine.log.Recorder;
import air.engine.runs.Attendance;
import air.spi.JsonBinding;
import air.spi.Request;
import air.spi.approvals.Approval;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.terminal.Terminal;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A run at the command line: the model's words on standard output, and all else on standard error. */
public final class Presenter implements RunObserver {

    private static final int MOST_FILES_NAMED = 10;

    private final Request request;
    private final Terminal terminal;
    private final boolean events;
    private final Narration narration;

    public Presenter(Request request, Terminal terminal, boolean events) {
        this.request = request;
        this.terminal = terminal;
        this.events = events;
        this.narration = new Narration(terminal, request.json());
    }

    public boolean show(Function<RunObserver, RunResult> firstSegment) {
        RunResult result = new Attendance(request, this).through(firstSegment);
        narration.endLine();
        return conclude(result);
    }

    @Override
    public void accept(EngineEvent event) {
        if (events) {
            terminal.record(event.json());
        } else {
            narration.tell(event);
        }
    }

    private boolean conclude(RunResult result) {
        JsonNode json = toJson(result);
        boolean unseen =
                !narration.hasSpoken() && !result.text().isEmpty() && result.status() == RunResult.Status.COMPLETED;
        terminal.result(
                json,
                events
                        ? List.of(request.json().text(json))
                        : unseen ? result.text().lines().toList() : List.of());
        if (!terminal.usesJson() && !events) {
            summarize(result);
        }
        return switch (result.status()) {
            case COMPLETED -> true;
            case SUSPENDED ->
                throw waiting(request.approvals()
                        .find(result.approvalId().orElseThrow())
                        .orElseThrow());
            case CANCELLED -> throw new AirException(result.error().orElseThrow(), null);
            case FAILED -> throw failure(result.error().orElseThrow());
        };
    }

    private JsonNode toJson(RunResult result) {
        JsonBinding binding = request.json();
        ObjectNode json = Recorder.object()
                .put("status", result.status().name().toLowerCase(Locale.ROOT))
                .put("session_id", request.sessionId())
                .put("request_id", result.requestId())
                .put("text", result.text());
        json.set("changed_files", binding.write(result.changedFiles()));
        json.set("verification", binding.write(result.verification()));
        json.set("usage", binding.write(result.usage()));
        result.output().ifPresent(output -> json.set("output", output));
        result.approvalId().ifPresent(id -> json.put("approval_id", id));
        result.error().ifPresent(error -> json.set("error", binding.write(error)));
        return json;
    }

    private void summarize(RunResult result) {
        List<String> files = result.changedFiles();
        if (!files.isEmpty()) {
            String more = files.size() > MOST_FILES_NAMED ? " and " + (files.size() - MOST_FILES_NAMED) + " more" : "";
            terminal.aside(
                    Terminal.Tone.PLAIN,
                    "changed: " + files.stream().limit(MOST_FILES_NAMED).collect(joining(", ")) + more);
        }
        for (Check check : result.verification()) {
            Terminal.Tone tone = switch (check.status()) {
                case PASSED -> Terminal.Tone.GOOD;
                case FAILED -> Terminal.Tone.BAD;
                case SKIPPED -> Terminal.Tone.WARY;
            };
            terminal.aside(
                    tone,
                    "%s: %s (%s)"
                            .formatted(check.status().name().toLowerCase(Locale.ROOT), check.name(), check.notes()));
        }
        Usage usage = result.usage();
        if (usage.prompt() > 0) {
            terminal.aside(
                    Terminal.Tone.FAINT,
                    String.format(
                            Locale.ROOT,
                            "tokens: %,d in (%,d cached), %,d out; %s",
                            usage.prompt(),
                            usage.cached(),
                            usage.completion(),
                            result.requestId()));
        }
    }

    /** A mistyped name is bad usage, also if only a step finds it out. All else is the run's failure. */
    private static AirException failure(AirError error) {
        return new AirException(
                error.kind().equals(ErrorKinds.USAGE) ? ErrorKinds.USAGE : ErrorKinds.TOOL, error.message());
    }

    private static AirException waiting(Approval approval) {
        return new AirException(
                ErrorKinds.SUSPENDED,
                "%s.\nThe run waits for `air approve %s` or `air deny %2$s`; `air approvals` shows the call."
                        .formatted(approval.reason(), approval.id()));
    }
}
