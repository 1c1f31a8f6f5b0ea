package air.host.permissions;

import air.host.json.Json;
import air.host.json.Timestamps;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A yes that outlasts the call that it was given for. It is for one tool, and for exactly the paths, commands and hosts
 * that were shown.
 */
public record Grant(
        String id,
        Scope scope,
        String projectRoot,
        String sessionId,
        String tool,
        List<Need.Key> needs,
        Instant createdAt,
        @Nullable Instant expiresAt) {

    /** How far an answer reaches. Only the last three are kept as grants. */
    public enum Scope {
        NONE,
        ONCE,
        SESSION,
        PROJECT,
        GLOBAL;

        public boolean outlastsTheCall() {
            return compareTo(ONCE) > 0;
        }
    }

    static Grant from(JsonNode json) {
        return new Grant(
                json.path("id").asText(),
                Json.constant(Scope.class, json.path("scope").asText()),
                json.path("project_root").asText(),
                json.path("session_id").asText(),
                json.path("tool_name").asText(),
                Json.list(json.path("needs"), Need.Key::from),
                Instant.parse(json.path("created_at").asText()),
                json.has("expires_at") ? Instant.parse(json.path("expires_at").asText()) : null);
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("id", id)
                .put("scope", Json.word(scope))
                .put("project_root", projectRoot)
                .put("session_id", sessionId)
                .put("tool_name", tool)
                .put("created_at", Timestamps.toMillis(createdAt))
                .put("expires_at", expiresAt == null ? null : Timestamps.toMillis(expiresAt))
                .removeNulls();
        needs.stream().map(Need.Key::toJson).forEach(json.putArray("needs")::add);
        return json;
    }

    boolean holdsIn(String session) {
        return scope != Scope.SESSION || sessionId.equals(session);
    }
}
