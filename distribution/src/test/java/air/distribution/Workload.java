package air.distribution;

import air.host.json.Json;
import air.host.json.Timestamps;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** A long session, as turns of four events. Each event also inserts or updates one table row. */
public final class Workload {
    public static final String SESSION = "load";

    private static final Instant START = Instant.parse("2026-05-27T10:00:00Z");

    private Workload() {}

    public static ObjectNode opening() {
        ObjectNode payload =
                Json.object().put("session_id", SESSION).put("project_id", "p").put("project_root", ".");
        return envelope("opening", 0, "session.created", payload);
    }

    /** The event at an index from 0. Writers with different names share no id. */
    public static ObjectNode event(String writer, int index) {
        String id = "%s_%09d".formatted(writer, index);
        String turn = "%s_%09d".formatted(writer, index / 4);
        ObjectNode payload = Json.object();
        return switch (index % 4) {
            case 0 -> {
                payload.put("message_id", "msg_" + turn).put("canonical_format", "anthropic");
                payload.putArray("content_json")
                        .addObject()
                        .put("type", "text")
                        .put("text", "The ring buffer drops its oldest element when it is full. Build it and say why.");
                yield envelope(id, index, "user.message.created", payload);
            }
            case 1 -> {
                payload.put("tool_run_id", "run_" + turn).put("tool_name", "cpp.build");
                payload.putObject("input_json")
                        .put("target", "ring_buffer_test")
                        .put("jobs", 8);
                yield envelope(id, index, "tool.started", payload);
            }
            case 2 -> {
                payload.put("diagnostic_id", "dia_" + turn)
                        .put("severity", "error")
                        .put("file", "src/ring_buffer.cpp");
                payload.put("line", index % 500 + 1).put("message", "'head' was not declared in this scope");
                yield envelope(id, index, "diagnostic.created", payload.put("semantic_signature", "5f1d0c9e7a3b2468"));
            }
            default -> {
                payload.put("tool_run_id", "run_" + turn).put("duration_ms", 840);
                payload.putObject("output_json")
                        .put("status", "failed")
                        .put("errors", 1)
                        .put("warnings", 0);
                yield envelope(id, index, "tool.completed", payload);
            }
        };
    }

    /** Writes the opening event and then some more, one a line. */
    public static Path write(Path file, String writer, int events) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(Json.write(opening()) + "\n");
            for (int index = 0; index < events; index++) {
                out.write(Json.write(event(writer, index)) + "\n");
            }
        }
        return file;
    }

    private static ObjectNode envelope(String id, int index, String type, ObjectNode payload) {
        ObjectNode event = Json.object()
                .put("id", id)
                .put("type", type)
                .put("version", 1)
                .put("timestamp", Timestamps.toMillis(START.plusMillis(7L * index)));
        event.put("session_id", SESSION)
                .put("project_id", "p")
                .putObject("source")
                .put("kind", "main");
        event.putArray("route").add("main").add("executor");
        return event.set("payload", payload);
    }
}
