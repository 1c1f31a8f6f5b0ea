package air.host.approvals;

import air.host.json.Json;
import air.host.json.Timestamps;
import air.host.permissions.Authority;
import air.host.permissions.Judgement;
import air.host.permissions.Need;
import air.host.permissions.Profile;
import air.spi.events.Event;
import air.spi.tools.Mandate;
import air.spi.tools.Role;
import air.spi.tools.ToolCall;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call that was put to the user, as its {@code permission.call.held} event has it. */
public record HeldCall(Event event) {

    static ObjectNode payloadOf(String id, Proposal proposal, @Nullable Profile profile) {
        Judgement open = proposal.open();
        ObjectNode payload = Json.object()
                .put("prompt_id", id)
                .put("tool_name", proposal.tool())
                .put("diff", proposal.diff())
                .put("subject", open.subject())
                .put("risk_level", Json.word(open.risk()))
                .put("reason", open.reason())
                .put("profile", profile == null ? null : profile.word())
                .put("working_root", proposal.workingRoot().toString())
                .removeNulls();
        open.keys().stream().map(Need.Key::toJson).forEach(payload.putArray("needs")::add);
        proposal.fileHashes().forEach(payload.putObject("file_hashes")::put);
        proposal.authority().mandates().stream().map(HeldCall::write).forEach(payload.putArray("mandates")::add);
        return payload.set("args", proposal.input());
    }

    public String id() {
        return text("prompt_id");
    }

    public String tool() {
        return text("tool_name");
    }

    public JsonNode args() {
        return event.payload().path("args");
    }

    public String reason() {
        return text("reason");
    }

    public Optional<String> diff() {
        return Optional.ofNullable(Json.text(event.payload(), "diff"));
    }

    public String riskLevel() {
        return text("risk_level");
    }

    /** How its caller goes on, if it has one that waits. */
    public Optional<ToolCall.Resumption> resumption() {
        return Optional.ofNullable(event.payload().get("resume"))
                .map(next -> new ToolCall.Resumption(
                        next.path("command").asText(), next.path("request_id").asText()));
    }

    public Path workingRoot() {
        return Path.of(text("working_root"));
    }

    /** The profile and the mandates that it was made under. */
    public Authority authority() {
        String profile = Json.text(event.payload(), "profile");
        List<Mandate> mandates = Json.list(event.payload().path("mandates"), HeldCall::read);
        return new Authority(profile == null ? null : Profile.named(profile), mandates, List.of(), Set.of());
    }

    /** Whether a call, prepared afresh, is still what the user was shown. */
    public boolean showed(Proposal now) {
        ObjectNode hashes = Json.object();
        now.fileHashes().forEach(hashes::put);
        return hashes.equals(event.payload().path("file_hashes"))
                && diff().equals(Optional.ofNullable(now.diff()))
                && needs().containsAll(now.judgement()
                        .asking()
                        .without(now.authority())
                        .keys());
    }

    /** As {@code air approvals} lists it. */
    public ObjectNode summary() {
        ObjectNode summary = Json.object().put("approval_id", id()).put("session_id", event.sessionId());
        resumption().ifPresent(next -> summary.put("request_id", next.requestId()));
        summary.setAll(
                event.payload().<ObjectNode>deepCopy().retain("tool_name", "args", "diff", "risk_level", "reason"));
        return summary.put("created_at", Timestamps.toMillis(event.timestamp()));
    }

    List<Need.Key> needs() {
        return Json.list(event.payload().path("needs"), Need.Key::from);
    }

    String text(String key) {
        return event.payload().path(key).asText();
    }

    private static JsonNode write(Mandate mandate) {
        ObjectNode json = Json.object().put("role", Json.word(mandate.role()));
        mandate.taskId().ifPresent(id -> json.put("task_id", id));
        json.set("allowed_paths", Json.array(mandate.allowedPaths()));
        return json.set("denied_paths", Json.array(mandate.deniedPaths()));
    }

    private static Mandate read(JsonNode json) {
        Mandate mandate = Mandate.of(Json.constant(Role.class, json.path("role").asText()))
                .allowing(Json.texts(json.path("allowed_paths")))
                .denying(Json.texts(json.path("denied_paths")));
        return json.has("task_id") ? mandate.forTask(json.path("task_id").asText()) : mandate;
    }
}
