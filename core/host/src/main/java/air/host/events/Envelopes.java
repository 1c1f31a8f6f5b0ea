package air.host.events;

import air.host.json.Json;
import air.host.json.Timestamps;
import air.host.json.Violation;
import air.host.store.Rejection;
import air.host.store.Rejection.Code;
import air.spi.events.Event;
import air.spi.events.EventSource;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An event's envelope as JSON. */
public final class Envelopes {

    public static final int MAX_BYTES = 16 << 20;
    public static final int MAX_VALUES = 1_000_000;
    public static final int MAX_ROUTE = 64;

    private static final int MAX_NAME_LENGTH = 256;
    private static final Pattern SESSION_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");
    private static final Set<String> KEYS = Set.of(
            "seq", "id", "type", "version", "timestamp", "session_id", "project_id", "source", "route", "payload");
    private static final Set<String> SOURCE_KEYS = Set.of("kind", "id", "agent_type", "metadata");
    private static final List<String> SOURCE_KINDS =
            Arrays.stream(EventSource.Kind.values()).map(Json::word).toList();

    private Envelopes() {}

    /** A session's id becomes a folder's name. */
    public static boolean isSessionId(String id) {
        return SESSION_ID.matcher(id).matches();
    }

    /** Reads an envelope from outside. A {@code seq} is ignored, so that a listing can be ingested. */
    public static Event read(JsonNode json) {
        requireObject(json, "$", KEYS);
        String sessionId = name(json, "$", "session_id");
        if (!isSessionId(sessionId)) {
            throw invalid("$.session_id", "pattern", "must match " + SESSION_ID);
        }
        return new Event(
                0,
                name(json, "$", "id"),
                name(json, "$", "type"),
                version(required(json, "$", "version")),
                timestamp(name(json, "$", "timestamp")),
                sessionId,
                optionalName(json, "$", "project_id"),
                readSource(required(json, "$", "source")),
                route(required(json, "$", "route")),
                required(json, "$", "payload"),
                Event.Origin.IMPORT);
    }

    /** The envelope, with its {@code seq} if it has one. */
    public static ObjectNode write(Event event) {
        ObjectNode json = Json.object();
        if (event.seq() > 0) {
            json.put("seq", event.seq());
        }
        json.put("id", event.id())
                .put("type", event.type())
                .put("version", event.version())
                .put("timestamp", Timestamps.toExact(event.timestamp()))
                .put("session_id", event.sessionId());
        if (event.projectId() != null) {
            json.put("project_id", event.projectId());
        }
        json.set("source", writeSource(event.source()));
        json.set("route", Json.array(event.route()));
        return json.set("payload", event.payload());
    }

    /** What makes two events the same, wherever they are stored. */
    public static ObjectNode content(Event event) {
        return write(event).without("seq");
    }

    static EventSource readSource(JsonNode json) {
        requireObject(json, "$.source", SOURCE_KEYS);
        String kind = name(json, "$.source", "kind");
        if (!SOURCE_KINDS.contains(kind)) {
            throw invalid("$.source.kind", "enum", "expected one of " + SOURCE_KINDS);
        }
        JsonNode metadata = json.get("metadata");
        if (metadata != null && !metadata.isObject()) {
            throw invalid("$.source.metadata", "type", "expected an object");
        }
        return new EventSource(
                Json.constant(EventSource.Kind.class, kind),
                optionalName(json, "$.source", "id"),
                optionalName(json, "$.source", "agent_type"),
                metadata);
    }

    static ObjectNode writeSource(EventSource source) {
        ObjectNode json = Json.object().put("kind", Json.word(source.kind()));
        if (source.id() != null) {
            json.put("id", source.id());
        }
        if (source.agentType() != null) {
            json.put("agent_type", source.agentType());
        }
        return source.metadata() == null ? json : json.set("metadata", source.metadata());
    }

    private static int version(JsonNode json) {
        if (!json.canConvertToInt() || !json.canConvertToExactIntegral() || json.intValue() < 1) {
            throw invalid("$.version", "type", "expected a whole number from 1");
        }
        return json.intValue();
    }

    private static Instant timestamp(String text) {
        return Timestamps.parse(text)
                .orElseThrow(() -> invalid("$.timestamp", "format", "expected " + Timestamps.EXPECTED));
    }

    private static List<String> route(JsonNode json) {
        if (!json.isArray()) {
            throw invalid("$.route", "type", "expected an array of strings");
        }
        var segments = new ArrayList<String>(json.size());
        for (JsonNode segment : json) {
            if (!isName(segment)) {
                throw notAName("$.route[" + segments.size() + "]");
            }
            segments.add(segment.textValue());
        }
        return segments;
    }

    private static void requireObject(JsonNode json, String path, Set<String> keys) {
        if (!json.isObject()) {
            throw invalid(path, "type", "expected an object");
        }
        for (var property : json.properties()) {
            if (!keys.contains(property.getKey())) {
                String key = Violation.abbreviate(property.getKey());
                throw invalid(path, "additionalProperties", "extraneous key [" + key + "] is not permitted");
            }
        }
    }

    private static JsonNode required(JsonNode object, String path, String key) {
        JsonNode value = object.get(key);
        if (value == null) {
            throw invalid(path, "required", "required key [" + key + "] not found");
        }
        return value;
    }

    private static String name(JsonNode object, String path, String key) {
        JsonNode value = required(object, path, key);
        if (!isName(value)) {
            throw notAName(path + "." + key);
        }
        return value.textValue();
    }

    private static @Nullable String optionalName(JsonNode object, String path, String key) {
        return object.has(key) ? name(object, path, key) : null;
    }

    private static boolean isName(JsonNode value) {
        String text = value.textValue();
        return text != null && !text.isEmpty() && text.length() <= MAX_NAME_LENGTH && Storable.isWhole(text);
    }

    private static Rejection notAName(String path) {
        return invalid(path, "type", "expected a string of 1 to " + MAX_NAME_LENGTH + " whole characters");
    }

    static Rejection invalid(String path, String rule, String message) {
        return new Rejection(Code.INVALID_ENVELOPE, new Violation(path, rule, message).toString());
    }
}
