package air.host.tools;

import air.host.events.Rights;
import air.host.manifests.CommandDeclaration;
import air.host.manifests.ToolDeclaration;
import air.host.plugins.Handlers;
import air.host.plugins.StartedPlugin;
import air.host.project.Disk;
import air.host.project.Project;
import air.host.sessions.Producer;
import air.spi.CommandRequest;
import air.spi.JsonBinding;
import air.spi.ReconcileRequest;
import air.spi.events.Event;
import air.spi.terminal.Terminal;
import air.spi.tools.Effects;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.function.Function;

/** Runs the handlers of a plugin that are not tools: its commands and its reconcilers. */
public record PluginCalls(ToolRunner runner) {

    /** Runs a command that the plugin's code serves, and says whether its work succeeded. */
    public boolean command(
            Call caller,
            String pluginId,
            CommandDeclaration command,
            JsonNode given,
            Function<JsonBinding, Terminal> terminal) {
        JsonNode input = Inputs.validated("air " + command.name(), command.inputSchema(), given);
        StartedPlugin plugin = runner.services().plugins().start(pluginId);
        return command(
                plugin,
                handOver(caller, plugin),
                plugin.handlers().commandNamed(command.name()),
                input,
                terminal.apply(plugin.json()));
    }

    public void reconcile(Call caller, String pluginId, Event intent) {
        StartedPlugin plugin = runner.services().plugins().start(pluginId);
        reconcile(plugin, handOver(caller, plugin), plugin.handlers().reconcilerOf(intent.type()), intent);
    }

    private <I> boolean command(
            StartedPlugin plugin, Call call, Handlers.BoundCommand<I> command, JsonNode input, Terminal terminal) {
        I value = plugin.call(() -> plugin.json().read(input, command.input()));
        final class Commanded extends PluginRequest implements CommandRequest<I> {
            Commanded() {
                super(
                        runner,
                        plugin,
                        ToolDeclaration.withoutPowers(plugin.manifest().id()),
                        call,
                        Effects.none());
            }

            @Override
            public I input() {
                return value;
            }

            @Override
            public Terminal terminal() {
                return terminal;
            }
        }
        try (var request = new Commanded()) {
            return supervise(plugin, call, () -> command.handler().run(request));
        }
    }

    private <P> void reconcile(StartedPlugin plugin, Call call, Handlers.BoundReconciler<P> reconciler, Event intent) {
        P payload = plugin.call(() -> plugin.json().read(intent.payload(), reconciler.payload()));
        final class Reconciling extends PluginRequest implements ReconcileRequest<P> {
            Reconciling() {
                super(
                        runner,
                        plugin,
                        ToolDeclaration.withoutPowers(plugin.manifest().id()),
                        call,
                        Effects.none());
            }

            /** It finishes what was permitted before the crash. */
            @Override
            public boolean mayRead(Path file) {
                return !Project.isLocked(Disk.resolveLinks(workingRoot().resolve(file)));
            }

            @Override
            public Event intent() {
                return intent;
            }

            @Override
            public P payload() {
                return payload;
            }
        }
        try (var request = new Reconciling()) {
            supervise(plugin, call, () -> {
                reconciler.handler().reconcile(request);
                return true;
            });
        }
    }

    private static boolean supervise(StartedPlugin plugin, Call call, StartedPlugin.Entry<Boolean> handler) {
        return Supervision.run(plugin.manifest().id(), call.cancellation(), () -> plugin.call(handler));
    }

    private static Call handOver(Call caller, StartedPlugin plugin) {
        String id = plugin.manifest().id();
        Producer producer = caller.producer();
        return caller.handedTo(producer.forward(Rights.ofPlugin(id), producer.source(), id, null));
    }
}
