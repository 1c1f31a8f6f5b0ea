package air.host.approvals;

import air.host.json.Json;
import air.host.permissions.Action;
import air.host.permissions.Grant;
import air.host.permissions.Judgement;
import air.host.permissions.PermissionEngine;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import air.spi.events.NewEvent;
import air.spi.tools.Cancellation;
import air.spi.tools.ToolCall;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The last layer of permission: it turns a judgement into a decision, and puts the call to the user if need be. */
public record Gate(PermissionEngine engine, Approver approver, Consumer<String> announcements) {

    public sealed interface Decision {}

    /** The events are its record, which is stored together with the start of the run. */
    public record Permitted(List<NewEvent> events) implements Decision {}

    public record Forbidden(List<NewEvent> events, AirError error) implements Decision {}

    /** Only the user can decide; see {@link #ask}. */
    public record Undecided() implements Decision {}

    /** Decides. If the call {@code mayWait}, it is left undecided even when nobody is there to ask. */
    public Decision decide(Producer host, Proposal proposal, boolean mayWait) {
        Judgement deciding = proposal.judgement().deciding();
        Judgement open = proposal.open();
        var matter = new Matter(host, open.concerns().isEmpty() ? deciding : open);
        return switch (deciding.action()) {
            case ALLOW ->
                deciding.hasEffects() ? matter.permit(Action.ALLOW, Decider.POLICY) : new Permitted(List.of());
            case ANNOUNCE_THEN_RUN -> {
                if (!open.concerns().isEmpty()) {
                    announcements.accept(open.reason());
                }
                yield matter.permit(Action.ANNOUNCE_THEN_RUN, Decider.HIGH_PERMISSION_MODE);
            }
            case ASK_USER -> {
                if (open.concerns().isEmpty() || approver.presence() == Approver.Presence.CONSENTING) {
                    yield matter.permit(Action.ALLOW, Decider.USER);
                }
                yield mayWait || approver.presence() == Approver.Presence.PRESENT
                        ? new Undecided()
                        : matter.forbid(Decider.POLICY, "That needs your approval: run it on a terminal, or add --yes");
            }
            case DENY -> matter.forbid(Decider.POLICY, "That is denied");
            case BLOCK -> matter.forbid(Decider.POLICY, "That is blocked");
            case REFUSE -> matter.forbid(Decider.SYSTEM, "That is never allowed");
        };
    }

    /** Holds a call. Unless its caller has its own way to wait, this waits for the verdict if somebody is there. */
    public HeldCall ask(Producer host, Proposal proposal, ToolCall call, Cancellation cancellation) {
        Approvals approvals = approvalsOf(host);
        HeldCall held =
                approvals.hold(proposal, engine.choiceFor(proposal.authority()).orElse(null), call);
        if (approver.presence() == Approver.Presence.PRESENT
                && call.resumption().isEmpty()) {
            if (!putToUser(approvals, held, cancellation)) {
                approvals.answer(held, Verdict.DENY, Decider.SYSTEM);
            }
        }
        return held;
    }

    /** Records the user's answer, and says whether they gave one. Another process may be first, which withdraws the question. */
    public boolean putToUser(Approvals approvals, HeldCall held, Cancellation cancellation) {
        Cancellation withdrawn = () -> cancellation.isCancelled() || approvals.stateOf(held) != Approvals.State.WAITING;
        Optional<Verdict> verdict =
                approver.ask(new Question(held, approvals), withdrawn).filter(given -> !cancellation.isCancelled());
        verdict.ifPresent(given -> approvals.answer(held, given, Decider.USER));
        return verdict.isPresent();
    }

    /** This gate, for a call that the user has said yes to beforehand. */
    public Gate consenting() {
        return new Gate(engine, Approver.unattended(Approver.Presence.CONSENTING), announcements);
    }

    /** This gate with nobody to ask. A yes that was given beforehand still holds. */
    public Gate unattended() {
        return approver.presence() == Approver.Presence.CONSENTING
                ? this
                : new Gate(engine, Approver.unattended(Approver.Presence.ABSENT), announcements);
    }

    public Approvals approvalsOf(Producer host) {
        return new Approvals(host, engine.grants());
    }

    private record Matter(Producer host, Judgement judgement) {

        Decision permit(Action action, Decider decider) {
            return new Permitted(List.of(decision(action, decider)));
        }

        Decision forbid(Decider decider, String outcome) {
            JsonNode detail = Json.object()
                    .put("action", Json.word(judgement.action()))
                    .put("layer", Json.word(judgement.layer()));
            var error = AirError.of(ErrorKinds.PERMISSION, judgement.reason() + ". " + outcome)
                    .withDetail(detail);
            return new Forbidden(List.of(decision(judgement.action(), decider)), error);
        }

        private NewEvent decision(Action action, Decider decider) {
            ObjectNode payload = Json.object()
                    .put("decision_id", host.newId("dec"))
                    .put("subject", judgement.subject())
                    .put("action", Json.word(action))
                    .put("grant_scope", Json.word(decider == Decider.USER ? Grant.Scope.ONCE : Grant.Scope.NONE))
                    .put("reason", judgement.reason())
                    .put("risk_level", Json.word(judgement.risk()))
                    .put("decided_by", Json.word(decider));
            payload.putObject("scope_json").put("tool", judgement.tool()).put("layer", Json.word(judgement.layer()));
            return CoreEvent.PERMISSION_DECISION_RECORDED.with(payload);
        }
    }
}
