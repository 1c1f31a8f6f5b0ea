package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Line;
import air.cli.terminal.Listing;
import air.cli.terminal.Style;
import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.manifests.CommandDeclaration;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.manifests.VerifierDeclaration;
import air.host.plugins.Catalog;
import air.host.plugins.Installed;
import air.host.plugins.Installer;
import air.host.plugins.Review;
import air.host.plugins.StartFailures;
import air.host.project.Disk;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.capabilities.Program;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code air plugin}. Only {@code install} and {@code validate} run a plugin's code. */
@Command(description = "List, install and make plugins.", synopsisSubcommandLabel = "COMMAND")
public record PluginCommands(Context context) {

    @Command(
            name = "list",
            description = "List the plugins and capabilities, and why any cannot be used.",
            footer = {"", "Example: air plugin list"})
    Exit list() {
        ArrayNode plugins = Json.array();
        context.catalog().installed().forEach(plugin -> plugins.add(summary(StartFailures.applyTo(plugin))));
        ArrayNode rows = plugins.deepCopy();
        rows.findParents("problem")
                .forEach(row -> ((ObjectNode) row)
                        .put(
                                "problem",
                                row.path("problem").asText().replaceFirst("(?s)\n.*", "; and more, see `air doctor`")));
        context.console()
                .result(
                        plugins,
                        Listing.of(rows, "There are no plugins.", "id", "version", "source", "state", "problem"));
        return Exit.DONE;
    }

    @Command(
            name = "show",
            description = "Show what a plugin declares.",
            footer = {"", "Example: air plugin show cpp"})
    Exit show(@Parameters(paramLabel = "ID", description = "The plugin.") String id) {
        Installed plugin = StartFailures.applyTo(context.catalog().named(id).get(0));
        ObjectNode details = summary(plugin);
        plugin.manifest().ifPresent(manifest -> {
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
            details.set("contributes", names(manifest.contributions().properties(), Map.Entry::getKey));
        });
        context.console().result(details, Listing.fields(details));
        return Exit.DONE;
    }

    @Command(
            name = "install",
            description = "Copy a jar or a capability's folder into your home, in the place of one with its id.",
            footer = {"", "Example: air plugin install target/todo.jar"})
    Exit install(
            @Parameters(paramLabel = "JAR_OR_DIR", description = "What to install.") Path file,
            @Option(names = "--project", description = "Put it in .air/shared, for the whole team.") boolean project) {
        context.requireUser("install a plugin");
        Catalog before = context.catalog();
        Installer.Placed placed = installer().install(context.file(file), project ? Source.PROJECT : Source.HOME);
        Installed plugin = catalogAfter(before).installed().stream()
                .filter(one -> one.file().equals(placed.file()))
                .findFirst()
                .orElseThrow();
        var lines = new ArrayList<>(List.of(Line.of("Installed " + plugin.id() + " as " + placed.file() + ".")));
        placed.replaced().forEach(kept -> lines.add(Line.of("The one that it replaces is kept as " + kept + ".")));
        lines.addAll(surprise(plugin, State.AVAILABLE));
        context.console().result(summary(plugin).set("replaced", names(placed.replaced(), Path::toString)), lines);
        return Exit.DONE;
    }

    @Command(
            name = "remove",
            description = "Take a plugin out of your home or the project. Its events stay readable.",
            footer = {"", "Example: air plugin remove todo"})
    Exit remove(
            @Parameters(
                            paramLabel = "ID",
                            description = "The plugin. Of several with this id, one that is not in use goes.")
                    String id) {
        context.requireUser("remove a plugin");
        Catalog before = context.catalog();
        Installed plugin = before.named(id).stream()
                .max(Comparator.comparing((Installed one) -> one.source() != Source.BUILTIN)
                        .thenComparing(Installed::state))
                .orElseThrow();
        Path kept = installer().remove(plugin);
        catalogAfter(before);
        context.console()
                .result(
                        summary(plugin)
                                .retain("id", "version", "source", "file")
                                .put("moved_to", kept.toString()),
                        List.of(Line.of("Removed " + plugin.file() + ". It is kept as " + kept + ".")));
        return Exit.DONE;
    }

    @Command(
            name = "enable",
            description = "Switch a plugin on again.",
            footer = {"", "Example: air plugin enable memory"})
    Exit enable(@Parameters(paramLabel = "ID", description = "The plugin.") String id) {
        return switchTo(id, true);
    }

    @Command(
            name = "disable",
            description = "Switch a plugin off, in all your projects.",
            footer = {"", "Example: air plugin disable memory"})
    Exit disable(@Parameters(paramLabel = "ID", description = "The plugin.") String id) {
        return switchTo(id, false);
    }

    @Command(
            name = "validate",
            description = "Check a jar's manifest, hold it against what is installed, and start and stop its code.",
            footer = {"", "Example: air plugin validate target/todo.jar"})
    Exit validate(
            @Parameters(paramLabel = "JAR_DIR_OR_ID", description = "A file, or an installed plugin.") String name) {
        Path file = context.file(Path.of(name));
        boolean isId = !name.matches("(?s).*[./].*") && (!Files.exists(file) || isInstalled(name));
        Installer.Trial trial = isId
                ? installer().trialOf(name, context.catalog())
                : installer().trialOf(file);
        Installed plugin = trial.started(context.host().timeToStart());
        var review =
                new Review(installer(), plugin.file(), isId ? plugin.file() : Path.of(name), context.console()::warn);
        ObjectNode json = summary(plugin).setAll(CapabilityCommands.verdictOn(review.mistakesOf(plugin)));
        if (!isId) {
            sourceOf(file)
                    .ifPresentOrElse(source -> json.put("source", Json.word(source)), () -> json.remove("source"));
        }
        boolean valid = plugin.state() == State.AVAILABLE;
        context.console()
                .result(
                        json,
                        valid
                                ? List.of(Line.of(plugin.id() + " is valid."))
                                : (plugin.id() + " " + plugin.condition())
                                        .lines()
                                        .map(Line::of)
                                        .toList());
        return plugin.state() == State.UNTRUSTED ? Exit.NOT_PERMITTED : Exit.of(valid);
    }

    private Optional<Source> sourceOf(Path file) {
        return context.catalog().installed().stream()
                .filter(plugin -> Disk.resolveLinks(plugin.file()).equals(Disk.resolveLinks(file)))
                .map(Installed::source)
                .findFirst();
    }

    private boolean isInstalled(String id) {
        return context.catalog().installed().stream()
                .anyMatch(plugin -> plugin.id().equals(id));
    }

    private Exit switchTo(String id, boolean enabled) {
        context.requireUser("switch a plugin on or off");
        Catalog before = context.catalog();
        installer().setEnabled(before.named(id).get(0), enabled);
        Installed plugin = catalogAfter(before).named(id).get(0);
        var lines = new ArrayList<>(List.of(Line.of((enabled ? "Enabled " : "Disabled ") + id + ".")));
        lines.addAll(surprise(plugin, enabled ? State.AVAILABLE : State.DISABLED));
        context.console().result(summary(plugin), lines);
        return Exit.DONE;
    }

    /** Warns of each other plugin that a change has cost. */
    private Catalog catalogAfter(Catalog before) {
        Catalog after = installer().discovery().catalog();
        after.installed().stream()
                .filter(plugin -> plugin.state() == State.FAILED
                        && before.findPlugin(plugin.id())
                                .filter(was -> was.original().equals(plugin.file()))
                                .isPresent())
                .forEach(plugin -> context.console().warn(plugin.id() + " now " + plugin.condition()));
        return after;
    }

    private static List<Line> surprise(Installed plugin, State expected) {
        String condition = plugin.condition();
        return plugin.state() == expected
                ? List.of()
                : List.of(Line.of(Style.WARY, "It " + condition + (condition.endsWith("?") ? "" : ".")));
    }

    private Installer installer() {
        return context.host().installer();
    }

    private static <T> ArrayNode names(Collection<T> items, Function<T, String> name) {
        return Json.array(items.stream().map(name).distinct().toList());
    }

    private static ObjectNode summary(Installed plugin) {
        return Json.object()
                .put("id", plugin.id())
                .put("version", plugin.manifest().map(Manifest::version).orElse(""))
                .put("source", Json.word(plugin.source()))
                .put("state", Json.word(plugin.state()))
                .put("problem", plugin.cause())
                .put("file", plugin.file().toString())
                .removeNulls();
    }
}
