package air.engine.conversation;

import air.engine.api.Message;
import air.engine.api.ModelName;
import air.engine.api.Reply;
import air.engine.api.Usage;
import air.engine.log.History;
import air.engine.log.Recorder;
import air.spi.Request;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages that a model is shown: a summary of the older ones, and those since. Only these are ever read. */
public final class Conversation {

    private static final String COLUMNS = "id, role, content_json, token_estimate, metadata_json";

    private static final String LINE = """
            WITH RECURSIVE line(id, parent, depth) AS (
                SELECT id, parent_message_id, 0 FROM messages WHERE id = ? AND id <> ?
                UNION ALL
                SELECT m.id, m.parent_message_id, depth + 1 FROM line JOIN messages m ON m.id = line.parent WHERE m.id <> ?)
            SELECT %s FROM line JOIN messages USING (id) ORDER BY depth DESC""".formatted(COLUMNS);

    private final Request request;
    private final Recorder recorder;
    private final String requestId;
    private final List<Turn> turns = new ArrayList<>();
    private final List<Turn> opening = new ArrayList<>();
    private final Map<ModelName, Transcript> transcripts = new HashMap<>();
    private History history;

    /** A call of the model's that has no result yet. If its input did not parse, that text is {@code malformed}. */
    public record OpenCall(
            String id,
            String messageId,
            String name,
            JsonNode input,
            @Nullable String malformed) {}

    public Conversation(Request request, Recorder recorder, String requestId, History history) {
        this.request = request;
        this.recorder = recorder;
        this.requestId = requestId;
        this.history = history;
        load();
    }

    public History history() {
        return history;
    }

    public String addUser(List<JsonNode> blocks) {
        return add("user.message.created", Turn.of(request.newId("msg"), Message.Speaker.USER, blocks, metadata()));
    }

    public void addResult(OpenCall call, List<JsonNode> content, boolean failed) {
        ObjectNode result = Recorder.object().put("type", "tool_result").put("tool_use_id", call.id());
        result.putArray("content").addAll(content);
        addUser(List.of(failed ? result.put("is_error", true) : result));
    }

    /** Opens the draft of a reply, and gives its id. */
    public String beginReply() {
        String id = request.newId("msg");
        recorder.add("assistant.message.started", head(id).set("metadata", metadata()));
        return id;
    }

    /** Stores a reply, with ids of our own for its calls: providers repeat theirs, or send none. */
    public Turn addReply(String id, ModelName model, Reply reply) {
        ObjectNode metadata = metadata().put("model", model.toString()).put("finish_reason", reply.finishReason());
        var blocks = new ArrayList<JsonNode>();
        for (JsonNode block : reply.blocks()) {
            if (Blocks.is(block, "tool_use")) {
                String callId = request.newId("call");
                JsonNode input = block.path("input");
                if (!input.isObject()) {
                    metadata.withObjectProperty("malformed").put(callId, input.asText());
                }
                blocks.add(Recorder.object()
                        .put("type", "tool_use")
                        .put("id", callId)
                        .put("name", Blocks.toolName(block.path("name").asText()))
                        .set("input", input.isObject() ? input : Recorder.object()));
            } else if (!Blocks.is(block, "text") || !block.path("text").asText().isBlank()) {
                blocks.add(block);
            }
        }
        Turn turn = Turn.of(id, Message.Speaker.ASSISTANT, blocks, metadata);
        add("assistant.message.created", turn);
        Usage usage = reply.usage();
        if (usage != null && usage.prompt() > 0) {
            metadata.set("usage", request.json().write(usage));
            history = history.measuring(usage.prompt() + usage.completion());
        }
        return turn;
    }

    /** In the model's order. */
    public List<OpenCall> openCalls() {
        var answered = new HashSet<String>();
        for (int i = turns.size() - 1; i >= 0; i--) {
            Turn turn = turns.get(i);
            if (turn.isReply()) {
                return turn.blocks().stream()
                        .filter(block -> Blocks.is(block, "tool_use")
                                && !answered.contains(block.path("id").asText()))
                        .map(block -> new OpenCall(
                                block.path("id").asText(),
                                turn.id(),
                                block.path("name").asText(),
                                block.path("input"),
                                turn.metadata()
                                        .path("malformed")
                                        .path(block.path("id").asText())
                                        .textValue()))
                        .toList();
            }
            turn.blocks()
                    .forEach(block -> answered.add(block.path("tool_use_id").asText()));
        }
        return List.of();
    }

    public List<Message> messagesFor(ModelName model) {
        Transcript transcript = transcripts.computeIfAbsent(model, key -> new Transcript(key, opening));
        return transcript.through(turns);
    }

    /**
     * The size of the next request: as the provider counted the last, where it did, and by estimate for the rest.
     *
     * @param fixed the estimate for the system prompt and the tools
     */
    public long tokens(long fixed) {
        long later = 0;
        for (int i = turns.size() - 1; i >= 0; i--) {
            if (turns.get(i).id().equals(history.measuredAt())) {
                return history.measured() + later;
            }
            later += turns.get(i).tokens();
        }
        return fixed + opening.stream().mapToLong(Turn::tokens).sum() + later;
    }

    /** Puts a summary in the place of the messages that it stands for. They stay in the log. */
    public void summarize(String summaryId, @Nullable String pinned) {
        history = history.summarizedBy(summaryId, pinned);
        load();
    }

    List<Turn> turns() {
        return turns;
    }

    List<Turn> opening() {
        return opening;
    }

    private void load() {
        turns.clear();
        opening.clear();
        transcripts.clear();
        String summarized = "";
        if (history.summary() != null) {
            JsonNode row = select("SELECT * FROM summaries WHERE id = ?", history.summary())
                    .get(0);
            summarized = row.path("range_end_message_id").asText();
            opening.add(framed(
                    row.path("range_start_message_id").asText(),
                    "This is a summary of the conversation so far.",
                    Turn.fromRow(row)));
        }
        if (history.pinned() != null) {
            Turn pinned = Turn.fromRow(select("SELECT " + COLUMNS + " FROM messages WHERE id = ?", history.pinned())
                    .get(0));
            opening.add(framed(pinned.id(), "This was the user's request, word for word.", pinned));
        }
        if (history.head() != null) {
            select(LINE, history.head(), summarized, summarized).forEach(row -> turns.add(Turn.fromRow(row)));
        }
    }

    private static Turn framed(String id, String heading, Turn content) {
        return Turn.of(
                id,
                Message.Speaker.USER,
                Stream.concat(Stream.of(Blocks.text(heading)), content.blocks().stream())
                        .toList(),
                content.metadata());
    }

    private String add(String type, Turn turn) {
        ObjectNode payload = head(turn.id()).put("token_estimate", turn.tokens());
        payload.putArray("content_json").addAll(turn.blocks());
        recorder.add(type, payload.set("metadata", turn.metadata()));
        turns.add(turn);
        history = history.endingWith(turn.id());
        return turn.id();
    }

    private ObjectNode head(String id) {
        return Recorder.object()
                .put("message_id", id)
                .put("canonical_format", "anthropic")
                .put("parent_message_id", history.head())
                .removeNulls();
    }

    private ObjectNode metadata() {
        return Recorder.object().put("request_id", requestId);
    }

    private List<JsonNode> select(String sql, Object... parameters) {
        return request.tables().select(JsonNode.class, sql, parameters);
    }
}
