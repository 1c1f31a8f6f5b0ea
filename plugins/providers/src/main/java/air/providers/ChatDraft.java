package air.providers;

import air.engine.api.Reply;
import air.engine.api.Usage;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a reply of Chat Completions, with the liberties that compatible servers take. */
final class ChatDraft implements Api.Draft {
    private final Consumer<String> onText;
    private final Consumer<String> onThinking;
    private final ChatReasoning reasoning = new ChatReasoning();
    private final StringBuilder text = new StringBuilder();
    private final List<ToolCall> calls = new ArrayList<>();
    private String finishReason = "";
    private boolean refused;
    private @Nullable Usage usage;

    private static final class ToolCall {
        private final JsonNode index;
        private final String id;
        private final StringBuilder arguments = new StringBuilder();
        private String name = "";

        ToolCall(JsonNode delta) {
            index = delta.path("index");
            id = Json.text(delta, "id");
        }
    }

    ChatDraft(Consumer<String> onText, Consumer<String> onThinking) {
        this.onText = onText;
        this.onThinking = onThinking;
    }

    @Override
    public boolean take(JsonNode chunk) {
        for (JsonNode delta : read(chunk, "delta").path("tool_calls")) {
            extend(continuedBy(delta).orElseGet(() -> begin(delta)), delta);
        }
        return false;
    }

    @Override
    public Optional<Reply> finish(boolean marked) {
        boolean complete = !finishReason.isEmpty() || (marked && !(text.isEmpty() && calls.isEmpty()));
        return complete ? Optional.of(reply(finishReason, !finishReason.isEmpty())) : Optional.empty();
    }

    @Override
    public Optional<Reply> whole(JsonNode completion) {
        JsonNode message = read(completion, "message");
        message.path("tool_calls").forEach(toolCall -> extend(begin(toolCall), toolCall));
        return message.isObject() ? Optional.of(reply("", true)) : Optional.empty();
    }

    /** Takes all but the tool calls from a chunk or a completion, and gives its delta or message. */
    private JsonNode read(JsonNode document, String field) {
        JsonNode counts = document.path("usage");
        if (counts.path("prompt_tokens").asLong() > 0) {
            usage = new Usage(
                    counts.path("prompt_tokens").asLong(),
                    counts.path("completion_tokens").asLong(),
                    counts.path("prompt_tokens_details").path("cached_tokens").asLong());
        }
        JsonNode choice = document.path("choices").path(0);
        if (!Json.text(choice, "finish_reason").isEmpty()) {
            finishReason = Json.text(choice, "finish_reason");
        }
        JsonNode delta = choice.path(field);
        String thought = reasoning.take(delta);
        if (!thought.isEmpty()) {
            onThinking.accept(thought);
        }
        say(Json.text(delta, "content"));
        delta.path("content").forEach(part -> say(Json.text(part, "text")));
        say(Json.text(delta, "refusal"));
        refused |= !Json.text(delta, "refusal").isEmpty();
        return delta;
    }

    private void say(String piece) {
        if (!piece.isEmpty()) {
            text.append(piece);
            onText.accept(piece);
        }
    }

    /** Servers leave out indexes or give all calls the same, and leave out, repeat or vary ids and names. */
    private Optional<ToolCall> continuedBy(JsonNode delta) {
        String id = Json.text(delta, "id");
        String name = Json.text(delta.path("function"), "name");
        Optional<ToolCall> latest = calls.stream()
                .filter(known -> delta.hasNonNull("index")
                        ? known.index.equals(delta.path("index"))
                        : id.isEmpty() || id.equals(known.id))
                .reduce((earlier, later) -> later);
        return latest.filter(known -> {
            if (name.isEmpty() || known.name.isEmpty()) {
                return true;
            }
            boolean another = !name.equals(known.name) || !(id.isEmpty() || id.equals(known.id));
            boolean again = !argumentsOf(delta).isBlank() || !delta.hasNonNull("index");
            return !another && !(again && Json.parse(known.arguments.toString()).isObject());
        });
    }

    private ToolCall begin(JsonNode delta) {
        var toolCall = new ToolCall(delta);
        calls.add(toolCall);
        return toolCall;
    }

    private static void extend(ToolCall toolCall, JsonNode delta) {
        if (toolCall.name.isEmpty()) {
            toolCall.name = Json.text(delta.path("function"), "name");
        }
        toolCall.arguments.append(argumentsOf(delta));
    }

    private static String argumentsOf(JsonNode delta) {
        JsonNode arguments = delta.path("function").path("arguments");
        return arguments.isContainerNode() ? Json.write(arguments) : arguments.asText("");
    }

    private Reply reply(String word, boolean endIsSure) {
        Reply.Ending ending = switch (finishReason) {
            case "length" -> Reply.Ending.CUT_OFF;
            case "content_filter" -> Reply.Ending.REFUSED;
            default -> refused ? Reply.Ending.REFUSED : Reply.Ending.FINISHED;
        };
        var blocks = new ArrayList<JsonNode>();
        reasoning.block().ifPresent(blocks::add);
        if (!text.isEmpty()) {
            blocks.add(Blocks.text(text.toString()));
        }
        boolean finished = endIsSure && ending == Reply.Ending.FINISHED;
        calls.forEach(toolCall ->
                blocks.add(Blocks.toolUse(toolCall.id, toolCall.name, toolCall.arguments.toString(), finished)));
        return new Reply(blocks, word, ending, usage);
    }
}
