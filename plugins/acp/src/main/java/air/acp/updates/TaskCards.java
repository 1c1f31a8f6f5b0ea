package air.acp.updates;

import air.spi.events.Event;
import air.spi.events.Events;
import air.spi.events.Subscription;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** A card for each task that workers take up during one prompt. Their own calls are no events of the agent's run. */
public final class TaskCards {
    private static final Set<String> AIRS_OWN_TYPES = Set.of("compact", "mine_experience");

    /** A task that a later prompt takes up again gets a new card, where the user is looking. */
    private final String prefix = UUID.randomUUID() + "/";

    private final Map<String, String> titles = new HashMap<>();
    private final Set<String> shown = new HashSet<>();

    private TaskCards() {}

    /** Gives the editor the cards until the subscription is closed. */
    public static Subscription follow(Events events, Consumer<Update> editor) {
        var cards = new TaskCards();
        events.read("task.created", 0, cards::translate);
        return events.subscribe("task.*", event -> cards.translate(event).ifPresent(editor));
    }

    private synchronized Optional<Update> translate(Event event) {
        JsonNode payload = event.payload();
        String id = payload.path("task_id").asText();
        String reason = payload.path("reason").asText();
        if (event.type().equals("task.created")
                && !AIRS_OWN_TYPES.contains(payload.path("type").asText())) {
            titles.put(id, "Task " + id + ": " + payload.path("title").asText());
        }
        return switch (event.type()) {
            case "task.started" -> card(id, Update.Status.IN_PROGRESS, "");
            case "task.completed" ->
                card(id, Update.Status.COMPLETED, payload.path("summary").asText());
            case "task.failed" ->
                card(id, Update.Status.FAILED, payload.at("/error/message").asText());
            case "task.blocked" -> {
                // Only a worker's call is held for an answer.
                boolean asking = payload.path("blocker_kind").asText().equals("permission") && payload.has("agent_id");
                yield card(id, asking ? Update.Status.PENDING : Update.Status.FAILED, reason);
            }
            case "task.cancelled", "task.interrupted", "task.invalidated" -> card(id, Update.Status.FAILED, reason);
            default -> Optional.empty();
        };
    }

    private Optional<Update> card(String id, Update.Status status, String text) {
        return Optional.ofNullable(titles.get(id))
                .map(title -> new Update.Card(
                        shown.add(id) ? Update.Kind.TOOL_CALL : Update.Kind.TOOL_CALL_UPDATE,
                        prefix + id,
                        title,
                        ToolKind.OTHER,
                        status,
                        text.isBlank() ? List.of() : List.of(Content.verbatim(text)),
                        List.of(),
                        null));
    }
}
