package air.host.permissions;

import static java.util.stream.Collectors.joining;

import air.host.json.Json;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.tools.Cancellation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The last layer: it turns concerns into one decision, asking the user if they call for that. */
public record Gate(Profile profile, Approver approver, Consumer<String> announcements) {

    /**
     * A decision.
     *
     * @param events its record, which is stored together with what follows from it
     * @param refusal why the call may not run; null if it may
     */
    public record Verdict(List<NewEvent> events, @Nullable AirError refusal) {}

    /** Decides on a call, without asking about the concerns to which the user has already {@code agreed}. */
    public Verdict decide(
            Producer host, String tool, List<Concern> concerns, Predicate<Concern> agreed, Cancellation cancellation) {
        if (concerns.isEmpty()) {
            return new Verdict(List.of(), null);
        }
        Action strictest =
                Collections.max(concerns.stream().map(Concern::action).toList());
        List<Concern> deciding = concerns.stream()
                .filter(concern -> concern.action() == strictest)
                .toList();
        List<Concern> open = deciding.stream().filter(agreed.negate()).toList();
        var matter = new Matter(host, tool, strictest == Action.ASK_USER && !open.isEmpty() ? open : deciding);
        return switch (strictest) {
            case ALLOW -> matter.permit(Action.ALLOW, "policy");
            case ANNOUNCE_THEN_RUN -> {
                if (!open.isEmpty()) {
                    announcements.accept(matter.reason());
                }
                yield matter.permit(Action.ANNOUNCE_THEN_RUN, "high_permission_mode");
            }
            case ASK_USER -> open.isEmpty() ? matter.permit(Action.ALLOW, "user") : ask(matter, cancellation);
            case DENY -> matter.forbid(Action.DENY, "policy", "the profile " + profile.word() + " denies that");
            case BLOCK -> matter.forbid(Action.BLOCK, "policy", "that is blocked");
            case REFUSE -> matter.forbid(Action.REFUSE, "system", "that is never allowed");
        };
    }

    private Verdict ask(Matter matter, Cancellation cancellation) {
        return switch (approver.presence()) {
            case CONSENTING -> matter.permit(Action.ALLOW, "user");
            case ABSENT ->
                matter.forbid(
                        Action.ASK_USER, "policy", "that needs your approval: run it on a terminal, or add --yes");
            case PRESENT -> prompt(matter, cancellation);
        };
    }

    private Verdict prompt(Matter matter, Cancellation cancellation) {
        String promptId = matter.host().newId("apr");
        ObjectNode request = Json.object()
                .put("prompt_id", promptId)
                .put("subject", matter.subject())
                .put("risk_level", matter.risk())
                .put("reason", matter.reason())
                .put("default_option", "deny");
        matter.host()
                .emit(
                        CoreEvent.PERMISSION_PROMPT_REQUESTED,
                        request.set("options", Json.array(List.of("allow", "deny"))));
        boolean allowed = approver.ask(matter.reason(), cancellation);
        String answerer = cancellation.isCancelled() ? "system" : "user";
        Verdict verdict = allowed
                ? matter.permit(Action.ALLOW, answerer)
                : matter.forbid(Action.DENY, answerer, "you denied that");
        NewEvent decision = verdict.events().get(0);
        ObjectNode resolution = Json.object()
                .put("prompt_id", promptId)
                .put("selected_option", allowed ? "allow" : "deny")
                .put("resolved_by", answerer)
                .set("decision_id", ((JsonNode) decision.payload()).path("decision_id"));
        return new Verdict(List.of(CoreEvent.PERMISSION_PROMPT_RESOLVED.with(resolution), decision), verdict.refusal());
    }

    /** The concerns that settle a call. */
    private record Matter(Producer host, String tool, List<Concern> concerns) {

        String reason() {
            return tool + " would " + concerns.stream().map(Concern::reason).collect(joining("; "));
        }

        String risk() {
            return Json.word(
                    Collections.max(concerns.stream().map(Concern::risk).toList()));
        }

        String subject() {
            Concern.Subject first = concerns.get(0).subject();
            return concerns.stream().allMatch(concern -> concern.subject() == first) ? Json.word(first) : "tool";
        }

        Verdict permit(Action action, String decider) {
            return new Verdict(List.of(decision(action, decider, decider.equals("user") ? "once" : "none")), null);
        }

        Verdict forbid(Action action, String decider, String why) {
            JsonNode detail = Json.object().put("action", Json.word(action));
            var refusal = new AirError(ErrorKinds.PERMISSION, reason() + "; " + why, null, null, detail);
            return new Verdict(List.of(decision(action, decider, "none")), refusal);
        }

        private NewEvent decision(Action action, String decider, String grantScope) {
            ObjectNode payload = Json.object()
                    .put("decision_id", host.newId("dec"))
                    .put("subject", subject())
                    .put("action", Json.word(action))
                    .put("grant_scope", grantScope)
                    .put("reason", reason())
                    .put("risk_level", risk())
                    .put("decided_by", decider);
            payload.putObject("scope_json")
                    .put("tool", tool)
                    .put("layer", Json.word(concerns.get(0).layer()));
            return CoreEvent.PERMISSION_DECISION_RECORDED.with(payload);
        }
    }
}
