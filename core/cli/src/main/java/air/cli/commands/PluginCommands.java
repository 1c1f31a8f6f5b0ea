package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Listing;
import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.manifests.CommandDeclaration;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.manifests.VerifierDeclaration;
import air.host.plugins.Installed;
import air.spi.capabilities.Program;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Comparator;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code air plugin}. It reads manifests, and runs no plugin's code. */
@Command(description = "List and inspect the installed plugins.", synopsisSubcommandLabel = "COMMAND")
public record PluginCommands(Context context) {
    @Command(name = "list", description = "List the plugins, and why any cannot be used.")
    Exit list() {
        ArrayNode plugins = Json.array();
        context.catalog().installed().forEach(plugin -> plugins.add(summary(plugin)));
        context.console()
                .result(
                        plugins,
                        Listing.of(plugins, "There are no plugins.", "id", "version", "source", "state", "problem"));
        return Exit.DONE;
    }

    @Command(name = "show", description = "Show what a plugin declares.")
    Exit show(@Parameters(paramLabel = "ID", description = "The plugin.") String id) {
        Installed plugin = context.catalog().installed().stream()
                .filter(candidate -> candidate.id().equals(id))
                .min(Comparator.comparing(candidate -> candidate.problem() != null))
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE, "there is no plugin " + id + "; `air plugin list` shows those that exist"));
        ObjectNode details = summary(plugin).put("file", plugin.file().toString());
        Manifest manifest = plugin.manifest();
        if (manifest != null) {
            details.put("description", manifest.description());
            details.set("depends_on", names(manifest.dependsOn().keySet(), name -> name));
            details.set("programs", names(manifest.programs(), Program::name));
            details.set("tools", names(manifest.tools(), ToolDeclaration::name));
            details.set("verifiers", names(manifest.verifiers(), VerifierDeclaration::tool));
            details.set("commands", names(manifest.commands(), CommandDeclaration::name));
            details.set("events", names(manifest.events(), RegisteredType::name));
            details.set(
                    "tables",
                    names(manifest.tables(), table -> table.definition().name()));
        }
        context.console().result(details, Listing.fields(details));
        return Exit.DONE;
    }

    private static <T> ArrayNode names(Collection<T> items, Function<T, String> name) {
        return Json.array(items.stream().map(name).distinct().toList());
    }

    private static ObjectNode summary(Installed plugin) {
        Manifest manifest = plugin.manifest();
        return Json.object()
                .put("id", plugin.id())
                .put("version", manifest == null ? "" : manifest.version())
                .put("source", Json.word(plugin.source()))
                .put("state", plugin.problem() == null ? "available" : "failed")
                .put("problem", plugin.problem())
                .removeNulls();
    }
}
