package air.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;

/** Holds the flat events of one run to the contract's four brackets. */
final class Brackets {

    private static final String ANSWER = "(approval_requested )?(hitl_decision )?";
    private static final String CALL = "((tool_call_pending )?" + ANSWER + "tool_call )";
    private static final String OPEN_CALL = "(tool_call_pending )?" + ANSWER;
    private static final String SIZES = "(token_usage ){0,2}";
    private static final String STREAM = SIZES + "(step_chunk )*";

    private static final String ATTEMPT =
            "step_started ((" + STREAM + "step_stream_end |" + CALL + "*)step_completed (print )?" + "|(" + STREAM
                    + "(step_stream_end )?|" + CALL + "*" + OPEN_CALL + ")step_failed )";

    private static final Pattern RUN = Pattern.compile("(chain_started (" + ATTEMPT
            + ")*(chain_completed |chain_failed |step_started " + CALL + "*" + OPEN_CALL + "chain_suspended ))+");

    private Brackets() {}

    static String kinds(List<JsonNode> events) {
        return events.stream().map(event -> event.path("kind").asText()).collect(joining(" "));
    }

    static void check(List<JsonNode> events) {
        assertThat(kinds(events) + " ").matches(RUN);
        assertThat(events)
                .extracting(event -> event.path("request_id"))
                .containsOnly(events.get(0).path("request_id"));
        JsonNode attempt = events.get(0);
        for (JsonNode event : events) {
            attempt = event.path("kind").asText().equals("step_started") ? event : attempt;
            if (event.has("task_id")) {
                assertThat(List.of(event.path("task_id"), event.path("retry")))
                        .containsExactly(attempt.path("task_id"), attempt.path("retry"));
            }
        }
    }
}
