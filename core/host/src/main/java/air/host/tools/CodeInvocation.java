package air.host.tools;

import static java.util.Objects.requireNonNull;

import air.host.json.Json;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.plugins.Handlers;
import air.host.plugins.StartedPlugin;
import air.host.registry.CoreEvent;
import air.spi.JsonBinding;
import air.spi.PrepareRequest;
import air.spi.Tool;
import air.spi.ToolRequest;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;

/** One call of a plugin's tool handler. */
final class CodeInvocation<I> implements Invocation {

    private final ToolRunner runner;
    private final StartedPlugin plugin;
    private final ToolDeclaration tool;
    private final JsonNode input;
    private final I value;
    private final Tool<I> handler;

    CodeInvocation(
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

    @Override
    public Manifest manifest() {
        return plugin.manifest();
    }

    @Override
    public ToolDeclaration tool() {
        return tool;
    }

    @Override
    public JsonNode input() {
        return input;
    }

    @Override
    public JsonBinding json() {
        return plugin.json();
    }

    @Override
    public Effects prepare(Call caller) {
        return plugin.call(() -> requireNonNull(handler.prepare(new Preparing(caller)), "prepare() returned null"));
    }

    /** What a handler gives or throws after its time is up only tells how it took being stopped. */
    @Override
    public JsonNode run(Call call, Effects permitted) {
        Duration limit = tool.timeout();
        if (limit == null) {
            return serve(call, permitted);
        }
        Call limited = call.within(limit);
        try {
            JsonNode output = serve(limited, permitted);
            limited.cancellation().throwIfCancelled();
            return output;
        } catch (AirException e) {
            if (!limited.cancellation().isCancelled()) {
                throw e;
            }
            throw new AirException(
                    ErrorKinds.TIMEOUT, tool.name() + " was stopped at its limit of " + limit.toMillis() + " ms", e);
        }
    }

    private JsonNode serve(Call call, Effects permitted) {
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
