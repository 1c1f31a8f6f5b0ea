package air.doctor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs each fix once, and believes only the checks about whether it worked. */
record Repairs(Request request, Examination examination, Journal journal, Consumer<String> announcements) {

    private static final String SHELL = "shell.run";
    private static final int LAST_LINES = 3;
    private static final int LONGEST_LINE = 200;

    private record ShellInput(String command) {}

    List<Repair> run() throws InterruptedException {
        List<Fix> fixes = examination.findings().stream()
                .flatMap(finding -> Stream.ofNullable(finding.fix()))
                .distinct()
                .toList();
        var repairs = new ArrayList<Repair>();
        for (Fix fix : fixes) {
            // An earlier fix may have mended these too.
            List<Finding> targets = examination.findings().stream()
                    .filter(finding -> fix.equals(finding.fix()))
                    .toList();
            if (!targets.isEmpty()) {
                repairs.add(attempt(fix, targets));
            }
        }
        return repairs;
    }

    private Repair attempt(Fix fix, List<Finding> targets) throws InterruptedException {
        journal.fixStarted(fix, targets);
        ToolResult result = call(fix);
        request.cancellation().throwIfCancelled();
        if (result.toolRunId() != null) {
            examination.repeat();
        }
        List<Finding> now = examination.findings();
        AirError error = null;
        for (Finding target : targets) {
            if (now.stream().anyMatch(target::persistsAs)) {
                error = explain(result, fix);
                journal.fixFailed(target, error);
            } else {
                journal.fixCompleted(target);
            }
        }
        journal.found(now);
        return new Repair(fix.unattended(), error == null ? Repair.Status.COMPLETED : Repair.Status.FAILED, error);
    }

    private ToolResult call(Fix fix) {
        if (!request.tools().exists(SHELL)) {
            return notRun("fixes need the tool " + SHELL + ", which no available plugin has");
        }
        if (!journal.hasSession()) {
            return notRun("nothing runs without a session to record it");
        }
        announcements.accept("fixing with: " + fix.unattended());
        return request.tools().call(SHELL, new ShellInput(fix.unattended()));
    }

    private static ToolResult notRun(String reason) {
        return ToolResult.failed(AirError.of(ErrorKinds.ENVIRONMENT, reason));
    }

    private static AirError explain(ToolResult result, Fix fix) {
        String byHand = ". To run it yourself, type: " + fix.typed();
        JsonNode output = result.output();
        if (output == null) {
            AirError error = requireNonNull(result.error());
            return AirError.of(error.kind(), error.message() + howToAllow(error) + byHand);
        }
        int exitCode = output.path("exit_code").asInt();
        return AirError.of(
                ErrorKinds.ENVIRONMENT,
                exitCode == 0
                        ? "it ran, but the issue is still there"
                        : "it exited with " + exitCode + lastWords(output) + byHand);
    }

    /** A call that only lacks a yes says so itself. */
    private static String howToAllow(AirError error) {
        JsonNode detail = error.detail();
        return detail != null && detail.path("action").asText().equals("deny")
                ? ". To allow it, change the rule (see `air permission list`) or the profile (`--permissions`)"
                : "";
    }

    private static String lastWords(JsonNode output) {
        Optional<List<String>> printed = Stream.of("stderr", "stdout")
                .map(stream -> output.path(stream)
                        .asText()
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList())
                .filter(lines -> !lines.isEmpty())
                .findFirst();
        return printed.map(lines -> lines.stream()
                        .skip(Math.max(0, lines.size() - LAST_LINES))
                        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_LINE))
                                .strip())
                        .collect(joining("; ", ": ", "")))
                .orElse("");
    }
}
