package air.host.tools;

import air.host.events.Rights;
import air.host.manifests.ToolDeclaration;
import air.host.plugins.StartedPlugin;
import air.spi.Fork;
import air.spi.tools.Effects;

/** The request of a handler that is no tool. It has no powers of its own, and acts through tools. */
class Powerless extends PluginRequest implements Fork.Opened {

    private final StartedPlugin handling;

    /** Takes a call that has already been handed to the plugin. */
    Powerless(ToolRunner runner, StartedPlugin plugin, Call call) {
        super(runner, plugin, ToolDeclaration.withoutPowers(plugin.manifest().id()), call, Effects.none());
        this.handling = plugin;
    }

    /** Runs the handler, and ends the request. */
    final boolean serve(StartedPlugin.Entry<Boolean> handler) {
        try (this) {
            return Supervision.run(capability().id(), cancellation(), () -> handling.call(handler));
        }
    }

    static Call handOver(Call caller, StartedPlugin plugin) {
        String id = plugin.manifest().id();
        return caller.handedTo(
                producer -> producer.forward(Rights.ofPlugin(id), producer.source(), id, producer.toolRunId()));
    }
}
