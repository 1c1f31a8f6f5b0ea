package air.host.tools;

import air.host.approvals.Approvals;
import air.host.approvals.Approver;
import air.host.approvals.Gate;
import air.host.approvals.HeldCall;
import air.host.approvals.Proposal;
import air.host.commands.CommandCall;
import air.host.json.Json;
import air.host.json.Records;
import air.host.manifests.CommandTemplate;
import air.host.manifests.ToolDeclaration;
import air.host.permissions.Action;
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
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The one path of every tool call: validate the input, prepare, decide permission, and then a {@link ToolRun}. Failure
 * and refusal are results.
 *
 * @param checking whether its calls are steps of a check, in which a verifier's command gives a verification
 */
public record ToolRunner(ToolServices services, boolean checking) {

    public ToolRunner(ToolServices services) {
        this(services, false);
    }

    public ToolRunner forCheck() {
        return new ToolRunner(services, true);
    }

    public ToolResult call(Call caller, String name, JsonNode given) {
        return orFailure(() -> attempt(caller, invocation(caller, name, given)));
    }

    /** Runs an approved call as it was held, unless it is no longer what the user was shown. */
    public ToolResult resume(Producer producer, HeldCall held, Cancellation cancellation) {
        var caller = new Call(() -> producer, held.workingRoot(), cancellation, held.authority());
        return orFailure(() -> afterVerdict(caller, held));
    }

    /** Judges a call, and does nothing else. */
    public Proposal explain(Call caller, String name, JsonNode given) {
        return propose(caller, invocation(caller, name, given), true);
    }

    private Invocation invocation(Call caller, String name, JsonNode given) {
        caller.cancellation().throwIfCancelled();
        Catalog.ToolEntry entry = services.catalog().tool(name);
        Bundle bundle = entry.plugin();
        ToolDeclaration tool = checking ? entry.tool().inCheck() : entry.tool();
        JsonNode input = Inputs.validated(name, tool.inputSchema(), given);
        CommandTemplate template = tool.command();
        if (template != null) {
            JsonNode settings = services.configuration().section(bundle.id());
            var command = new CommandCall(bundle.manifest(), tool, template, bundle.files(), input, settings);
            return new CommandInvocation(command, services.processes(), new Records());
        }
        StartedPlugin plugin = services.plugins().start(bundle.id());
        return new CodeInvocation<>(
                new ToolRunner(services), plugin, tool, input, plugin.handlers().toolNamed(name));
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
    private ToolResult attempt(Call caller, Invocation invocation) {
        boolean mayWait = services.gate().approver().presence() == Approver.Presence.LATER
                && caller.producer().toolRunId() == null;
        Proposal proposal = propose(caller, invocation, true);
        Gate.Decision decision = services.gate().decide(caller.producer().asHost(), proposal, mayWait);
        Optional<AirError> futile = proposal.effects().failure().filter(error -> decision instanceof Gate.Undecided);
        return futile.isPresent()
                ? ToolRun.failure(null, futile.get())
                : carryOut(caller, invocation, proposal, decision);
    }

    private ToolResult carryOut(Call caller, Invocation invocation, Proposal proposal, Gate.Decision decision) {
        Producer host = caller.producer().asHost();

        if (decision instanceof Gate.Permitted permitted) {
            var run = new ToolRun(services, caller, invocation, proposal);
            host.emit(Stream.concat(permitted.events().stream(), Stream.of(run.started()))
                    .toList());
            return run.finish();
        }
        if (decision instanceof Gate.Forbidden forbidden) {
            host.emit(forbidden.events());
            return new ToolResult(ToolResult.Status.DENIED, null, null, forbidden.error());
        }
        return afterVerdict(caller, services.gate().ask(host, proposal, caller.cancellation()));
    }

    private ToolResult afterVerdict(Call caller, HeldCall held) {
        caller.cancellation().throwIfCancelled();
        Approvals approvals = services.gate().approvalsOf(caller.producer().asHost());
        return switch (approvals.stateOf(held)) {
            case WAITING -> {
                String message = held.reason() + ". It waits for `air approve " + held.id() + "`";
                JsonNode detail = Json.object().put("approval_id", held.id());
                yield new ToolResult(
                        ToolResult.Status.SUSPENDED,
                        null,
                        null,
                        new AirError(ErrorKinds.SUSPENDED, message, null, null, detail));
            }
            case DENIED ->
                new ToolResult(
                        ToolResult.Status.DENIED,
                        null,
                        null,
                        AirError.of(ErrorKinds.PERMISSION, held.reason() + ". You denied that"));
            case APPROVED -> runApproved(caller, held, approvals);
            case RELEASED -> RunElsewhere.await(caller, approvals.runOf(held));
        };
    }

    private ToolResult runApproved(Call caller, HeldCall held, Approvals approvals) {
        Invocation invocation;
        Proposal proposal;
        try {
            invocation = invocation(caller, held.tool(), held.args());
            // A grant that came with the verdict must not cover a change that the user has not seen.
            proposal = propose(caller, invocation, false);
        } catch (AirException e) {
            caller.cancellation().throwIfCancelled();
            approvals.release(held, null, List.of());
            throw e;
        }
        if (proposal.judgement().action().isLaxerThan(Action.DENY) && held.showed(proposal)) {
            var run = new ToolRun(services, caller, invocation, proposal);
            return approvals.release(held, run.id(), List.of(run.started()))
                    ? run.finish()
                    : afterVerdict(caller, held);
        }
        if (!approvals.release(held, null, List.of())) {
            return afterVerdict(caller, held);
        }
        services.gate()
                .announcements()
                .accept("the approval " + held.id()
                        + " no longer holds: a file or a rule has changed since it was shown");
        return carryOut(
                caller,
                invocation,
                proposal,
                services.gate().decide(caller.producer().asHost(), proposal, true));
    }

    private ToolResult orFailure(Supplier<ToolResult> work) {
        try (var use = services.plugins().useAll()) {
            return work.get();
        } catch (AirException e) {
            return ToolRun.failure(null, e.error());
        }
    }
}
