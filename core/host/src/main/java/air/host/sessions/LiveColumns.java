package air.host.sessions;

import air.host.json.Json;
import air.host.json.Timestamps;
import air.host.registry.Deltas;
import air.host.store.Database;
import air.spi.events.Event;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Coalesces heartbeats and streamed text into their rows, so that they outlive the process without filling the log. */
final class LiveColumns {

    private static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(5);
    private static final Duration DRAFT_INTERVAL = Duration.ofSeconds(1);
    private static final int MOST_PENDING_CHARACTERS = 1 << 16;
    private static final int MOST_TRACKED = 1024;

    private final Consumer<Consumer<Database>> writer;
    private final Map<String, Pulse> pulses = new HashMap<>();
    private final Map<String, Draft> drafts = new HashMap<>();

    private record Pulse(Event written, Event latest) {}

    /** The text of a reply that is not written yet, by the sequence numbers of its deltas. */
    private static final class Draft {
        private final Instant since;
        private final NavigableMap<Double, String> pieces = new TreeMap<>();
        private int characters;

        Draft(Instant since) {
            this.since = since;
        }

        void add(Event delta) {
            String text = Deltas.textOf(delta);
            if (!text.isEmpty()) {
                pieces.putIfAbsent(delta.payload().path("sequence").doubleValue(), text);
                characters += text.length();
            }
        }

        /** Deltas are not logged, so only their numbers tell that the same input has come again. */
        void appendTo(Database database, String message) {
            double written = database.first(
                            row -> row.getDouble(1),
                            "SELECT streamed_sequence FROM message_drafts WHERE id = ? AND streamed_sequence NOT NULL",
                            message)
                    .orElse(Double.NEGATIVE_INFINITY);
            NavigableMap<Double, String> fresh = pieces.tailMap(written, false);
            if (!fresh.isEmpty()) {
                database.update(
                        "UPDATE message_drafts SET streamed_text = coalesce(streamed_text, '') || ?,"
                                + " streamed_sequence = ? WHERE id = ?",
                        String.join("", fresh.values()),
                        fresh.lastKey(),
                        message);
            }
        }
    }

    LiveColumns(Consumer<Consumer<Database>> writer) {
        this.writer = writer;
    }

    synchronized void observe(Event event) {
        switch (event.type()) {
            case "agent.heartbeat" -> beat(event.payload().path("agent_id").asText(), event);
            case "assistant.message.delta" -> stream(messageOf(event), event);
            case "assistant.message.started", "assistant.message.created" -> drafts.remove(messageOf(event));
            case "assistant.message.failed" -> writeDraft(messageOf(event));
            default -> {}
        }
        if (pulses.size() + drafts.size() > MOST_TRACKED) {
            flush();
        }
    }

    synchronized void flush() {
        pulses.values().stream()
                .filter(pulse -> !pulse.latest().equals(pulse.written()))
                .forEach(pulse -> writeHeartbeat(pulse.latest()));
        pulses.clear();
        List.copyOf(drafts.keySet()).forEach(this::writeDraft);
    }

    private void beat(String agent, Event heartbeat) {
        Pulse pulse = pulses.get(agent);
        if (pulse == null
                || !pulse.written()
                        .payload()
                        .path("status")
                        .equals(heartbeat.payload().path("status"))
                || isDue(pulse.written().timestamp(), HEARTBEAT_INTERVAL, heartbeat)) {
            writeHeartbeat(heartbeat);
            pulses.put(agent, new Pulse(heartbeat, heartbeat));
        } else {
            pulses.put(agent, new Pulse(pulse.written(), heartbeat));
        }
    }

    private void stream(String message, Event delta) {
        Draft draft = drafts.computeIfAbsent(message, id -> new Draft(delta.timestamp()));
        draft.add(delta);
        if (isDue(draft.since, DRAFT_INTERVAL, delta) || draft.characters > MOST_PENDING_CHARACTERS) {
            writeDraft(message);
        }
    }

    private void writeHeartbeat(Event heartbeat) {
        String time = Timestamps.toMillis(heartbeat.timestamp());
        JsonNode payload = heartbeat.payload();
        writer.accept(database -> {
            database.update(
                    "UPDATE agents SET last_heartbeat_at = ? WHERE id = ?", time, Json.text(payload, "agent_id"));
            database.update(
                    "UPDATE tasks SET heartbeat_at = ? WHERE id = coalesce(?, (SELECT task_id FROM agents WHERE id = ?))",
                    time,
                    Json.text(payload, "task_id"),
                    Json.text(payload, "agent_id"));
        });
    }

    private void writeDraft(String message) {
        Draft draft = drafts.remove(message);
        if (draft != null && draft.characters > 0) {
            writer.accept(database -> draft.appendTo(database, message));
        }
    }

    private static boolean isDue(Instant since, Duration interval, Event event) {
        return !event.timestamp().isBefore(since.plus(interval));
    }

    private static String messageOf(Event event) {
        return event.payload().path("message_id").asText();
    }
}
