package air.agent.compaction;

import air.engine.api.Compaction;
import air.spi.Request;
import air.spi.errors.AirError;
import air.spi.events.EventSource;
import air.spi.events.NewEvent;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * The record of one compaction. Its beginning and its end are a transaction each, so a crash between them leaves a
 * running task and agent, which recovery closes.
 */
record CompactionTask(Request request, Compaction compaction, String taskId, String agentId) {

    private static final String AGENT_TYPE = "compactor";
    private static final String TITLE = "Summarise the older part of the conversation";

    static CompactionTask begin(Request request, Compaction compaction) {
        var task = new CompactionTask(request, compaction, request.newId("task"), request.newId("agent"));
        task.announce();
        return task;
    }

    EventSource agent() {
        return EventSource.agent(agentId, AGENT_TYPE);
    }

    /** Gives the summary's id. */
    String complete(String summary) {
        String summaryId = request.newId("sum");
        ObjectNode created = range().put("summary_id", summaryId).put("type", "compaction");
        created.putArray("content_json").addObject().put("type", "text").put("text", summary);
        ObjectNode completed = range().put("summary_id", summaryId)
                .put("token_estimate_before", compaction.tokensBefore())
                .put("token_estimate_after", compaction.tokensKept() + compaction.tokensOf(summary));
        emit(
                NewEvent.of("summary.created", created),
                NewEvent.of("context.compaction.completed", completed.setAll(ids())),
                NewEvent.of("agent.completed", ids().put("summary", "wrote the summary " + summaryId)));
        return summaryId;
    }

    void fail(AirError error) {
        ObjectNode failure = ids().set("error", request.json().write(error));
        emit(NewEvent.of("context.compaction.failed", range().setAll(failure)), NewEvent.of("agent.failed", failure));
    }

    private void announce() {
        ObjectNode task = object().put("task_id", taskId).put("type", "compact").put("title", TITLE);
        task.putObject("task_spec_json")
                .put("id", taskId)
                .put("type", "compact")
                .put("title", TITLE);
        ObjectNode agent = ids().put("agent_type", AGENT_TYPE)
                .put("model_provider_id", compaction.model().provider())
                .put("model_id", compaction.model().name());
        emit(
                NewEvent.of(
                        "context.compaction.requested",
                        range().put("reason", compaction.isRequested() ? "user_request" : "token_budget")
                                .put("target_budget_tokens", compaction.summaryBudget())),
                NewEvent.of("task.created", task),
                NewEvent.of("agent.started", agent),
                NewEvent.of("context.compaction.started", range().setAll(ids())));
    }

    private void emit(NewEvent... events) {
        request.events().emit(List.of(events));
    }

    private ObjectNode ids() {
        return object().put("task_id", taskId).put("agent_id", agentId);
    }

    private ObjectNode range() {
        return object().put("range_start_message_id", compaction.firstMessageId())
                .put("range_end_message_id", compaction.lastMessageId());
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
