package air.engine.calls;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import air.engine.api.EngineEvent;
import air.engine.chains.Step;
import air.engine.log.Recorder;
import air.engine.log.RunState;
import air.spi.Request;
import air.spi.approvals.Approval;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.ToolCall;
import air.spi.tools.ToolInfo;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Makes the calls of one attempt, each within its bracket of events, and at most once whatever happens. */
public record Invoker(
        Request request,
        Step step,
        RunState state,
        Recorder recorder,
        Changes changes,
        Duration patience,
        BooleanSupplier attended,
        ToolCall.Resumption resumption) {

    private static final Duration POLL = Duration.ofMillis(50);

    /** Who asks for a call, which decides its events and what its writes count as. */
    public enum Caller {
        MODEL,
        STEP,
        VERIFICATION
    }

    /**
     * Makes a call, or finds what became of it. Its id is the state's {@code callId} if that is set.
     *
     * @throws Suspension if it needs a verdict that does not come in time
     */
    public ToolResult invoke(ToolCall call, String firstId, Caller caller) {
        String id = requireNonNullElse(state.callId, firstId);
        while (true) {
            state.callId = id;
            if (caller == Caller.MODEL) {
                describe(recorder.ofCall(EngineEvent.Kind.TOOL_CALL_PENDING, step, id), call)
                        .put("approval_id", id);
            }
            ToolResult result;
            try {
                result = withVerdict(waiting(call, id), id, caller);
            } catch (Suspension e) {
                throw e;
            } catch (AirException e) {
                report(call, id, ToolResult.failed(e.error()), caller);
                throw e;
            }
            report(call, id, result, caller);
            AirError error = result.error();
            if (error == null || !error.kind().equals(ErrorKinds.STALE_APPROVAL)) {
                state.callId = null;
                return result;
            }
            request.warn(error.message());
            id = request.newId("call");
        }
    }

    /** Lets the user answer a later call of the batch together with the one that waits. */
    public void holdIfAsking(ToolCall call, String id) {
        request.tools().holdIfAsking(waiting(call, id));
    }

    /** Ends the bracket of a call. */
    public void report(ToolCall call, String id, ToolResult result, Caller caller) {
        ObjectNode event = describe(recorder.ofCall(EngineEvent.Kind.TOOL_CALL, step, id), call);
        if (caller == Caller.MODEL) {
            event.put("approval_id", id);
        }
        AirError error = result.error();
        if (error != null) {
            event.put("content", error.message()).put("error", error.message());
        } else {
            event.put("content", request.json().text(result.orElseThrow()));
            Diffs.describe(request, call.input(), result.orElseThrow(), event);
        }
    }

    private ToolCall waiting(ToolCall call, String id) {
        call.withId(id);
        return state.resumable ? call.resumedBy(resumption) : call;
    }

    private ToolResult withVerdict(ToolCall call, String id, Caller caller) {
        if (request.approvals().find(id).isEmpty()) {
            ToolResult result = run(call, caller);
            if (result.status() != ToolResult.Status.SUSPENDED) {
                return result;
            }
        } else {
            request.tools().holdIfAsking(call);
        }
        Approval approval = request.approvals().find(id).orElseThrow();
        if (!id.equals(state.approvalId) || approval.status() == Approval.Status.WAITING) {
            announce(approval, call);
        }
        boolean allowed = await(approval) == Approval.Status.APPROVED;
        recorder.ofCall(EngineEvent.Kind.HITL_DECISION, step, id)
                .put("approval_id", id)
                .put("tool_name", call.tool())
                .put("hitl_action", allowed ? "allow" : "deny")
                .put("hitl_reason", allowed ? "the user approved" : "the user denied")
                .setAll(policyOf(approval));
        return run(call, caller);
    }

    private void announce(Approval approval, ToolCall call) {
        state.approvalId = approval.id();
        describe(recorder.ofCall(EngineEvent.Kind.APPROVAL_REQUESTED, step, approval.id()), call)
                .put("approval_id", approval.id())
                .put("approval_diff", approval.diff().orElse(null))
                .put("hook_name", call.tool().substring(0, call.tool().indexOf('.')))
                .put("hitl_action", "ask_user")
                .put("hitl_reason", approval.reason())
                .removeNulls()
                .setAll(policyOf(approval));
        recorder.save();
    }

    private ObjectNode policyOf(Approval approval) {
        return Recorder.object()
                .put("hitl_policy_name", "permissions")
                .put("hitl_policy_risk", approval.riskLevel())
                .put("hitl_matched_rule", approval.reason())
                .put("hitl_timeout_s", patience.toSeconds());
    }

    private Approval.Status await(Approval approval) {
        long start = System.nanoTime();
        while (approval.status() == Approval.Status.WAITING) {
            request.cancellation().throwIfCancelled();
            if (!attended.getAsBoolean() || System.nanoTime() - start >= patience.toNanos()) {
                throw new Suspension(approval);
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return approval.status();
    }

    private ToolResult run(ToolCall call, Caller caller) {
        Optional<ToolInfo> tool = request.tools().list().stream()
                .filter(known -> known.name().equals(call.tool()))
                .findFirst();
        if (tool.filter(ToolInfo::isReadOnly).isEmpty()) {
            changes.expect();
        }
        recorder.save();
        boolean verifies = call.isVerifying() || tool.filter(ToolInfo::verifies).isPresent();
        ToolResult result = verifies || caller == Caller.VERIFICATION
                ? changes.discounting(() -> request.tools().call(call))
                : request.tools().call(call);
        if (result.status() == ToolResult.Status.OK) {
            changes.noteWritten(call.input(), result.orElseThrow());
            if (verifies) {
                state.verificationRuns.add(requireNonNull(result.toolRunId()));
            }
        }
        return result;
    }

    private static ObjectNode describe(ObjectNode event, ToolCall call) {
        return event.put("tool_name", call.tool()).set("approval_args", call.input());
    }
}
