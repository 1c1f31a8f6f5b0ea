package air.host.tools;

import static java.util.Objects.requireNonNull;

import air.host.approvals.Proposal;
import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.permissions.Judge;
import air.host.plugins.Handlers;
import air.host.plugins.StartedPlugin;
import air.host.registry.CoreEvent;
import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;

/** One call of a plugin's tool handler. */
final class Invocation<I> {

    private final ToolRunner runner;
    private final StartedPlugin plugin;
    private final ToolDeclaration tool;
    private final JsonNode input;
    private final I value;
    private final Tool<I> handler;

    Invocation(
            ToolRunner runner,
            StartedPlugin plugin,
            ToolDeclaration tool,
            JsonNode input,
            Handlers.BoundTool<I> bound) {
        this.runner = runner;
        this.plugin = plugin;
        this.tool = tool;
        this.input = input;
        this.value = plugin.call(() -> plugin.json().read(input.deepCopy(), bound.input()));
        this.handler = bound.handler();
    }

    StartedPlugin plugin() {
        return plugin;
    }

    ToolDeclaration tool() {
        return tool;
    }

    JsonNode input() {
        return input;
    }

    /** Prepares the call and judges it, with the user's grants or as if there were none. */
    Proposal propose(Call caller, boolean granted) {
        Effects effects =
                plugin.call(() -> requireNonNull(handler.prepare(new Preparing(caller)), "prepare() returned null"));
        String grantee = granted ? caller.producer().session().id() : null;
        Judge judge = runner.services()
                .permissions()
                .judge(plugin.manifest(), tool, caller.authority(), caller.workingRoot(), grantee);
        return new Proposal(input, caller.workingRoot(), caller.authority(), effects, judge.judge(effects));
    }

    JsonNode run(Call call, Effects permitted) {
        try (var request = new Running(call, permitted)) {
            return Supervision.run(
                    tool.name(),
                    call.cancellation(),
                    () -> plugin.call(() -> {
                        Object output = requireNonNull(handler.run(request), "the tool returned null");
                        return plugin.json().write(output);
                    }));
        }
    }

    private final class Preparing extends CallSurroundings implements PrepareRequest<I> {
        Preparing(Call caller) {
            super(runner, plugin, tool, caller);
        }

        @Override
        public I input() {
            return value;
        }

        @Override
        public Effects declaredEffects() {
            return Inputs.declaredEffects(plugin.manifest(), tool.permissions(), input);
        }
    }

    private final class Running extends PluginRequest implements ToolRequest<I> {

        private final String runId;

        Running(Call call, Effects permitted) {
            super(runner, plugin, tool, call, permitted);
            runId = requireNonNull(call.producer().toolRunId());
        }

        @Override
        public I input() {
            return value;
        }

        @Override
        public String toolRunId() {
            return runId;
        }

        @Override
        public void progress(String message) {
            events().emit(
                            CoreEvent.TOOL_PROGRESS.type(),
                            Json.object().put("tool_run_id", runId).put("message", message));
        }
    }
}
