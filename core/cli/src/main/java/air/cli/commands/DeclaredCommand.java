package air.cli.commands;

import static java.util.stream.Collectors.groupingBy;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.report.VerificationReport;
import air.cli.terminal.Line;
import air.host.manifests.CommandDeclaration;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.plugins.Bundle;
import air.host.plugins.Catalog;
import air.host.plugins.Installed;
import air.host.tools.Inputs;
import air.host.tools.PluginCalls;
import air.spi.capabilities.InstalledCapability;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** A command that a manifest declares. It runs a tool, a chain, or the plugin's own code. */
public final class DeclaredCommand implements Callable<Exit> {
    private final Context context;
    private final Manifest manifest;
    private final CommandDeclaration declaration;
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final @Nullable ReportOptions reports;
    private final SchemaOptions options;

    private DeclaredCommand(Context context, Manifest manifest, CommandDeclaration declaration) {
        this.context = context;
        this.manifest = manifest;
        this.declaration = declaration;
        boolean verifies = manifest.tools().stream()
                .anyMatch(tool -> tool.name().equals(declaration.tool()) && tool.verification());
        this.reports = verifies ? new ReportOptions(context, spec) : null;
        this.options = new SchemaOptions(spec, declaration.inputSchema().document(), declaration.arguments());
        spec.usageMessage()
                .description(SchemaOptions.literal(declaration.description()))
                .hidden(declaration.hidden());
        if (declaration.example() != null) {
            spec.usageMessage().footer("", SchemaOptions.literal("Example: " + declaration.example()));
        }
    }

    /** The plugins' top-level commands. Those of a plugin that is not available say why. */
    public static Map<String, FirstWord> byFirstWord(Context context) {
        var commands = new TreeMap<String, FirstWord>();
        for (Bundle plugin : context.catalog().available()) {
            plugin.manifest().commands().stream()
                    .collect(groupingBy(command -> command.words().get(0)))
                    .forEach((word, group) -> commands.put(
                            word,
                            new FirstWord(
                                    () -> describe(plugin.manifest(), group, 1),
                                    group.stream().allMatch(CommandDeclaration::hidden),
                                    () -> tree(context, plugin.manifest(), group, 1))));
        }
        for (Installed plugin : context.catalog().installed()) {
            if (plugin.state() != InstalledCapability.State.AVAILABLE) {
                commands.putIfAbsent(plugin.id(), new FirstWord(() -> "", true, () -> unavailable(plugin)));
            }
        }
        return commands;
    }

    @Override
    public Exit call() {
        if (declaration.chain() != null) {
            return run(
                    context,
                    CommandDeclaration.CHAIN_RUNNER,
                    Inputs.forChain(
                            declaration,
                            options.read(context, declaration.inputSchema(), declaration.paths()::contains)
                                    .json()));
        }
        String tool = declaration.tool();
        return tool == null ? runCode() : runTool(context.catalog().tool(tool).tool());
    }

    /** The commands share their first {@code depth} words. */
    private static CommandSpec tree(Context context, Manifest manifest, List<CommandDeclaration> commands, int depth) {
        if (commands.get(0).words().size() == depth) {
            return new DeclaredCommand(context, manifest, commands.get(0)).spec;
        }
        CommandSpec group = CommandSpec.create();
        group.usageMessage().description(describe(manifest, commands, depth)).synopsisSubcommandLabel("COMMAND");
        commands.stream()
                .collect(groupingBy(command -> command.words().get(depth), LinkedHashMap::new, Collectors.toList()))
                .forEach((next, rest) -> group.addSubcommand(next, tree(context, manifest, rest, depth + 1)));
        return group;
    }

    private static String describe(Manifest manifest, List<CommandDeclaration> commands, int depth) {
        List<String> words = commands.get(0).words();
        return SchemaOptions.literal(
                words.size() == depth
                        ? commands.get(0).description()
                        : manifest.commandGroups()
                                .getOrDefault(String.join(" ", words.subList(0, depth)), manifest.description()));
    }

    private static CommandSpec unavailable(Installed plugin) {
        Callable<Exit> refusal = () -> {
            throw plugin.refusal("the plugin " + plugin.id());
        };
        CommandSpec spec = CommandSpec.wrapWithoutInspection(refusal);
        spec.parser().unmatchedArgumentsAllowed(true);
        spec.usageMessage().hidden(true);
        return spec;
    }

    private Exit runTool(ToolDeclaration tool) {
        SchemaOptions.Input input = options.read(context, declaration.inputSchema(), tool.permissions()::holdsPaths);
        Supplier<JsonNode> work = () -> context.work(call ->
                        context.host().tools().call(context.naming(call, input.paths()), tool.name(), input.json()))
                .orElseThrow();
        JsonNode output = reports == null ? work.get() : reports.around(work);
        if (tool.printsText()) {
            linesOf(output, "stderr").forEach(context.console()::aside);
        }
        context.console()
                .result(
                        output,
                        tool.printsText() ? linesOf(output, "stdout") : ToolCommands.show(context, tool, output));
        return Exit.of(!tool.verification() || VerificationReport.passed(output));
    }

    private static List<Line> linesOf(JsonNode output, String stream) {
        return output.path(stream).asText().lines().map(Line::of).toList();
    }

    private Exit runCode() {
        return serve(
                context,
                manifest.id(),
                declaration,
                options.read(context, declaration.inputSchema(), declaration.paths()::contains)
                        .json());
    }

    /** Runs a command that a plugin's code serves, by its name. */
    static Exit run(Context context, String name, ObjectNode input) {
        Catalog.CommandEntry entry = context.catalog()
                .findCommand(name)
                .orElseThrow(() -> new AirException(
                        ErrorKinds.PLUGIN,
                        "no available plugin has the command `air " + name + "`; see `air plugin list`"));
        return serve(context, entry.plugin().id(), entry.command(), input);
    }

    private static Exit serve(Context context, String pluginId, CommandDeclaration command, ObjectNode input) {
        boolean succeeded = context.command(
                pluginId,
                call -> new PluginCalls(context.host().tools())
                        .command(
                                call,
                                pluginId,
                                command,
                                input,
                                context.chosenSession(),
                                json -> new PluginTerminal(context.console(), json, context.isVerbose())));
        return Exit.of(succeeded);
    }
}
