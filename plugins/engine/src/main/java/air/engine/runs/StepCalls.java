package air.engine.runs;

import air.engine.chains.Step;
import air.engine.log.Texts;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;

/** Judges the call of a {@code tools} step. A failed check or a non-zero exit fails the step, unless it expects one. */
record StepCalls(Run run, Step step) {
    private static final String EXIT_CODE = "exit_code";
    private static final String STATUS = "status";
    private static final int MOST_BYTES = 2 << 10;

    JsonNode outputOf(ToolResult result) {
        AirError error = result.error();
        // A manifest's command that exits with a failure is an error, whose detail is what it printed.
        JsonNode printed = error != null && error.kind().equals(ErrorKinds.TOOL) ? error.detail() : null;
        JsonNode output = printed != null && hasExitedBadly(printed) ? printed : result.orElseThrow();
        if (hasExitedBadly(output) && !expects(EXIT_CODE, output)) {
            throw failure(output, error != null ? error : AirError.of(ErrorKinds.TOOL, exitOf(output)));
        }
        if (isFailedCheck(output) && !expects(STATUS, output)) {
            String digest = run.request.tools().digest(step.tool(), output).orElse("failed");
            throw failure(output, AirError.of(ErrorKinds.TOOL, step.tool() + " " + Texts.start(digest, MOST_BYTES)));
        }
        return output;
    }

    /** Branches that leave a failure to run off the chain's end do not expect it. */
    private boolean expects(String field, JsonNode output) {
        if (step.allowsFailedResult()) {
            return true;
        }
        if (!step.branchesOn(field)) {
            return false;
        }
        // The branches' subject is a template over this output.
        run.keepOutput(step, output);
        return run.chain.provides(step, run.templates().text(step.subject()));
    }

    private static boolean hasExitedBadly(JsonNode output) {
        return output.path(EXIT_CODE).intValue() != 0;
    }

    private boolean isFailedCheck(JsonNode output) {
        return output.path(STATUS).asText().equals("failed")
                && run.request.tools().list().stream()
                        .anyMatch(tool -> tool.verifies() && tool.name().equals(step.tool()));
    }

    private String exitOf(JsonNode output) {
        String errors = output.path("stderr").asText().strip();
        String lastWords = errors.isEmpty() ? output.path("stdout").asText().strip() : errors;
        return "the command of the step " + step.id() + " exited with " + output.path(EXIT_CODE)
                + (lastWords.isEmpty() ? "" : ": " + Texts.end(lastWords, MOST_BYTES));
    }

    /** The step that handles the failure may want the output. */
    private AirException failure(JsonNode output, AirError error) {
        run.keepOutput(step, output);
        return new AirException(error, null);
    }
}
