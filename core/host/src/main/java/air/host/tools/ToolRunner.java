package air.host.tools;

import static java.util.Objects.requireNonNull;

import air.host.approvals.Approvals;
import air.host.approvals.Approver;
import air.host.approvals.Decider;
import air.host.approvals.Gate;
import air.host.approvals.HeldCall;
import air.host.approvals.Proposal;
import air.host.approvals.Verdict;
import air.host.commands.CommandCall;
import air.host.json.Json;
import air.host.json.Records;
import air.host.manifests.CommandTemplate;
import air.host.manifests.ToolDeclaration;
import air.host.permissions.Action;
import air.host.permissions.Grant;
import air.host.permissions.Judge;
import air.host.plugins.Bundle;
import air.host.plugins.Catalog;
import air.host.plugins.StartedPlugin;
import air.host.sessions.Producer;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import air.spi.tools.Effects;
import air.spi.tools.ToolCall;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The one path of every tool call: validate the input, prepare, decide permission, and then a {@link ToolRun}. Failure
 * and refusal are results.
 */
public record ToolRunner(ToolServices services) {

    public ToolResult call(Call caller, String name, JsonNode given) {
        return call(caller, ToolCall.of(name, given));
    }

    public ToolResult call(Call caller, ToolCall call) {
        return orFailure(() -> call.id()
                .flatMap(id -> RecordedRun.find(caller.producer().session(), id)
                        .or(() -> approvalsOf(caller).find(id).map(held -> afterVerdict(caller, call, held))))
                .orElseGet(() -> attempt(caller, call)));
    }

    /** Runs an approved call as it was held, unless it is no longer what the user was shown. */
    public ToolResult resume(Producer producer, HeldCall held, Cancellation cancellation) {
        var caller = new Call(() -> producer, held.workingRoot(), cancellation, held.authority());
        return orFailure(() -> afterVerdict(caller, ToolCall.of(held.tool(), held.args()), held));
    }

    /** Judges a call, and does nothing else. */
    public Proposal explain(Call caller, String name, JsonNode given) {
        return propose(caller, invocation(caller, ToolCall.of(name, given)), true);
    }

    /** Whatever else is wrong with the call comes out when it is made. */
    void holdIfAsking(Call caller, ToolCall call) {
        Approvals approvals = approvalsOf(caller);
        Optional<HeldCall> held = call.id().flatMap(approvals::find);
        if (call.resumption().isEmpty()
                || call.id().isEmpty()
                || held.filter(found -> approvals.stateOf(found) != Approvals.State.WAITING)
                        .isPresent()) {
            return;
        }
        try (var use = services.plugins().useAll()) {
            Proposal proposal = propose(caller, invocation(caller, call), true);
            if (held.isPresent()) {
                if (proposal.judgement().action().isLaxerThan(Action.ASK_USER)) {
                    approvals.answer(held.get(), new Verdict(Grant.Scope.ONCE, null), Decider.SYSTEM);
                }
            } else if (decide(caller, call, proposal, true) instanceof Gate.Undecided
                    && proposal.effects().failure().isEmpty()) {
                services.gate().ask(caller.producer().asHost(), proposal, call, caller.cancellation());
            }
        } catch (AirException e) {
            caller.cancellation().throwIfCancelled();
        }
    }

    private Invocation invocation(Call caller, ToolCall call) {
        caller.cancellation().throwIfCancelled();
        if (services.catalog().isSourced(call.tool())) {
            return sourced(new ToolSources(this, caller).find(call.tool()), call);
        }
        Catalog.ToolEntry entry = services.catalog().tool(call.tool());
        Bundle bundle = entry.plugin();
        ToolDeclaration tool = call.isVerifying() ? entry.tool().inCheck() : entry.tool();
        JsonNode input = Inputs.validated(tool.name(), tool.inputSchema(), call.input());
        CommandTemplate template = tool.command();
        if (template != null) {
            JsonNode settings = services.configuration()
                    .section(bundle.id(), caller.settings().get(bundle.id()));
            var command = new CommandCall(bundle.manifest(), tool, template, bundle.files(), input, settings);
            return new CommandInvocation(command, services.processes(), new Records());
        }
        StartedPlugin plugin = services.plugins().start(bundle.id());
        return new CodeInvocation<>(this, plugin, tool, input, plugin.handlers().toolNamed(tool.name()));
    }

    private Invocation sourced(ToolSources.Found found, ToolCall call) {
        ToolDeclaration tool = found.entry().tool();
        return new CodeInvocation<>(
                this,
                services.plugins().start(found.entry().plugin().id()),
                tool,
                Inputs.validated(tool.name(), tool.inputSchema(), call.input()),
                found.code());
    }

    /** Prepares a call and judges it, with the user's grants or as if there were none. */
    private Proposal propose(Call caller, Invocation invocation, boolean granted) {
        Effects effects = invocation.prepare(caller);
        String grantee = granted ? caller.producer().session().id() : null;
        Judge judge = services.permissions()
                .judge(invocation.manifest(), invocation.tool(), caller.authority(), caller.workingRoot(), grantee);
        return new Proposal(
                invocation.input(), caller.workingRoot(), caller.authority(), effects, judge.judge(effects));
    }

    /** A nested call cannot wait for later, because its caller would be gone by then. */
    private ToolResult attempt(Call caller, ToolCall call) {
        boolean mayWait =
                (call.resumption().isPresent() || services.gate().approver().presence() == Approver.Presence.LATER)
                        && caller.producer().toolRunId() == null;
        Invocation invocation = invocation(caller, call);
        Proposal proposal = propose(caller, invocation, true);
        Gate.Decision decision = decide(caller, call, proposal, mayWait);
        Optional<AirError> futile = proposal.effects().failure().filter(error -> decision instanceof Gate.Undecided);
        return futile.isPresent()
                ? ToolRun.failure(null, futile.get())
                : carryOut(caller, call, invocation, proposal, decision);
    }

    /** What a program of Air's has typed is not the user's word. */
    private Gate.Decision decide(Call caller, ToolCall call, Proposal proposal, boolean mayWait) {
        Gate gate =
                call.isTypedByUser() && !services.isChild() ? services.gate().consenting() : services.gate();
        Producer host = caller.producer().asHost();
        return caller.mayAsk()
                ? gate.decide(host, proposal, mayWait)
                : gate.unattended().decide(host, proposal, false);
    }

    private ToolResult carryOut(
            Call caller, ToolCall call, Invocation invocation, Proposal proposal, Gate.Decision decision) {
        Producer host = caller.producer().asHost();
        if (decision instanceof Gate.Permitted permitted) {
            var run = new ToolRun(services, caller, call, invocation, proposal);
            run.start(permitted.events());
            return run.finish();
        }
        if (decision instanceof Gate.Forbidden forbidden) {
            host.emit(forbidden.events());
            return new ToolResult(ToolResult.Status.DENIED, null, null, forbidden.error());
        }
        return afterVerdict(caller, call, services.gate().ask(host, proposal, call, caller.cancellation()));
    }

    private ToolResult afterVerdict(Call caller, ToolCall call, HeldCall held) {
        caller.cancellation().throwIfCancelled();
        Approvals approvals = approvalsOf(caller);
        return switch (approvals.stateOf(held)) {
            case WAITING -> {
                String message = held.reason() + ". It waits for `air approve " + held.id() + "`";
                JsonNode detail = Json.object().put("approval_id", held.id());
                yield new ToolResult(
                        ToolResult.Status.SUSPENDED,
                        null,
                        null,
                        AirError.of(ErrorKinds.SUSPENDED, message).withDetail(detail));
            }
            case DENIED ->
                new ToolResult(
                        ToolResult.Status.DENIED,
                        null,
                        null,
                        AirError.of(ErrorKinds.PERMISSION, held.reason() + ". The user denied that"));
            case APPROVED -> runApproved(caller, call, held);
            case RELEASED ->
                approvals.runOf(held).map(id -> RecordedRun.await(caller, id)).orElseGet(() -> stale(held));
        };
    }

    private ToolResult runApproved(Call caller, ToolCall call, HeldCall held) {
        Approvals approvals = approvalsOf(caller);
        Invocation invocation;
        Proposal proposal;
        try {
            invocation = invocation(caller, call);
            // A grant that came with the verdict must not cover a change that the user has not seen.
            proposal = propose(caller, invocation, false);
        } catch (AirException e) {
            caller.cancellation().throwIfCancelled();
            approvals.release(held, null, List.of());
            throw e;
        }
        if (proposal.judgement().action().isLaxerThan(Action.DENY) && held.showed(proposal)) {
            var run = new ToolRun(services, caller, call, invocation, proposal);
            return new Approvals(run.recorder(), approvals.grants()).release(held, run.id(), List.of(run.started()))
                    ? run.finish()
                    : afterVerdict(caller, call, held);
        }
        if (!approvals.release(held, null, List.of()) || call.id().isPresent()) {
            return afterVerdict(caller, call, held);
        }
        services.notices().accept(requireNonNull(stale(held).error()).message());
        return carryOut(caller, call, invocation, proposal, decide(caller, call, proposal, true));
    }

    private Approvals approvalsOf(Call caller) {
        return services.gate().approvalsOf(caller.producer().asHost());
    }

    private static ToolResult stale(HeldCall held) {
        return ToolRun.failure(
                null,
                AirError.of(
                        ErrorKinds.STALE_APPROVAL,
                        "the approval " + held.id()
                                + " no longer holds: a file or a rule has changed since it was shown"));
    }

    private ToolResult orFailure(Supplier<ToolResult> work) {
        try (var use = services.plugins().useAll()) {
            return work.get();
        } catch (AirException e) {
            return ToolRun.failure(null, e.error());
        }
    }
}
