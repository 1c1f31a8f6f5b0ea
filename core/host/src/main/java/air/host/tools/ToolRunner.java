package air.host.tools;

import air.host.artifacts.FindingsRecorder;
import air.host.events.Rights;
import air.host.json.Errors;
import air.host.json.Json;
import air.host.json.Violation;
import air.host.manifests.ToolDeclaration;
import air.host.permissions.Concern;
import air.host.permissions.Gate;
import air.host.plugins.Catalog;
import air.host.plugins.StartedPlugin;
import air.host.registry.CoreEvent;
import air.host.sessions.Producer;
import air.host.store.Database.Durability;
import air.host.verification.Tree;
import air.host.verification.Verdicts;
import air.spi.errors.AirError;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.EventSource;
import air.spi.events.NewEvent;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The one path of every tool call: validate the input, prepare, decide permission, record the start, run, validate the
 * output, and record exactly one outcome.
 */
public final class ToolRunner {

    private final ToolServices services;

    public ToolRunner(ToolServices services) {
        this.services = services;
    }

    /** Calls a tool. Failure and refusal are results. */
    public ToolResult call(Call caller, String name, JsonNode given) {
        try {
            caller.cancellation().throwIfCancelled();
            Catalog.ToolEntry entry = services.catalog().tool(name);
            JsonNode input = Inputs.validated(name, entry.tool().inputSchema(), given);
            StartedPlugin plugin = services.plugins().start(entry.plugin().id());
            var invocation = new Invocation<>(
                    this, plugin, entry.tool(), input, plugin.handlers().toolNamed(name));
            return permitAndRun(caller, invocation);
        } catch (AirException e) {
            return failure(null, e.error());
        }
    }

    ToolServices services() {
        return services;
    }

    private ToolResult permitAndRun(Call caller, Invocation<?> invocation) {
        ToolDeclaration tool = invocation.tool();
        Producer host = caller.producer().asHost();
        List<Concern> concerns = services.permissions()
                .judge(invocation.plugin().manifest(), tool, invocation.prepare(caller), caller.workingRoot());
        Gate.Verdict verdict =
                services.gate().decide(host, tool.name(), concerns, caller.agreed(), caller.cancellation());
        if (verdict.refusal() != null) {
            host.emit(verdict.events());
            caller.cancellation().throwIfCancelled();
            return new ToolResult(ToolResult.Status.DENIED, null, null, verdict.refusal());
        }

        String runId = host.newId("run");
        var opening = new ArrayList<>(verdict.events());
        opening.add(started(runId, invocation, caller.producer().toolRunId()));
        host.emit(opening);

        EventSource source = EventSource.of(EventSource.Kind.TOOL, tool.name());
        Rights rights = Rights.ofPlugin(invocation.plugin().manifest().id());
        Call call = caller.permitted(concerns).handedTo(caller.producer().forward(rights, source, tool.name(), runId));
        // A nested run's end is covered by the sync at the end of the outermost one.
        Durability durability = caller.producer().toolRunId() == null ? Durability.SYNCED : Durability.COMMITTED;
        long start = System.nanoTime();
        try {
            JsonNode output = produce(call, invocation);
            host.emit(List.of(completed(call, runId, output, start)), durability);
            return new ToolResult(ToolResult.Status.OK, runId, output, null);
        } catch (AirException e) {
            AirError error =
                    caller.cancellation().isCancelled() ? AirError.of(ErrorKinds.CANCELLED, "cancelled") : e.error();
            host.emit(List.of(ended(runId, error, start)), durability);
            return failure(runId, error);
        }
    }

    private JsonNode produce(Call call, Invocation<?> invocation) {
        ToolDeclaration tool = invocation.tool();
        Tree before = tool.verifier() == null ? null : services.trees().read(call.workingRoot(), call.cancellation());
        JsonNode output = invocation.run(call);
        List<Violation> violations = tool.outputSchema().check(output, "$");
        if (!violations.isEmpty()) {
            throw new AirException(
                    ErrorKinds.PLUGIN, tool.name() + " gave invalid output: " + Violation.describe(violations));
        }
        if (!tool.verification()) {
            return output;
        }
        JsonNode verification = Verdicts.conclude(
                tool, invocation.input(), output, call.producer().session().id());
        if (before != null) {
            Tree after = services.trees().read(call.workingRoot(), call.cancellation());
            var host = new FindingsRecorder(
                    call.producer().asHost(), invocation.plugin().json());
            Verdicts.recordEvidence(host, tool.name(), invocation.input(), verification, before, after);
        }
        return verification;
    }

    private static NewEvent started(String runId, Invocation<?> invocation, @Nullable String parentRunId) {
        ObjectNode payload = Json.object()
                .put("tool_run_id", runId)
                .put("tool_name", invocation.tool().name());
        if (parentRunId != null) {
            payload.putObject("metadata").put("parent_tool_run_id", parentRunId);
        }
        return CoreEvent.TOOL_STARTED.with(payload.set("input_json", invocation.input()));
    }

    private static NewEvent completed(Call call, String runId, JsonNode output, long start) {
        ObjectNode payload = outcome(runId, start).set("output_json", output);
        String sql =
                "SELECT type, payload_json FROM events WHERE tool_run_id = ? AND +type IN ('artifact.created', 'evidence.created')";
        for (JsonNode row : call.producer().session().log().select(sql, runId)) {
            var made = (ObjectNode) row.path("payload_json");
            if (made.has("evidence_ref_id")) {
                payload.withArrayProperty("evidence_refs").add(made.retain("evidence_ref_id", "artifact_id", "claim"));
            } else {
                payload.withArrayProperty("artifact_ids").add(made.path("artifact_id"));
            }
        }
        return CoreEvent.TOOL_COMPLETED.with(payload);
    }

    private static NewEvent ended(String runId, AirError error, long start) {
        return error.kind().equals(ErrorKinds.CANCELLED)
                ? CoreEvent.TOOL_CANCELLED.with(
                        Json.object().put("tool_run_id", runId).put("reason", error.message()))
                : CoreEvent.TOOL_FAILED.with(outcome(runId, start).set("error", Errors.toJson(error)));
    }

    private static ObjectNode outcome(String runId, long start) {
        return Json.object()
                .put("tool_run_id", runId)
                .put("duration_ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    }

    private static ToolResult failure(@Nullable String runId, AirError error) {
        boolean cancelled = error.kind().equals(ErrorKinds.CANCELLED);
        return new ToolResult(cancelled ? ToolResult.Status.CANCELLED : ToolResult.Status.ERROR, runId, null, error);
    }
}
