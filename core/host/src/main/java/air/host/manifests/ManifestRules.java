package air.host.manifests;

import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.project.Glob;
import air.spi.errors.AirException;
import air.spi.tools.Effects;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;

/** The rules that hold between the parts of one manifest, which its schema cannot state. */
final class ManifestRules {

    private final Manifest manifest;
    private final List<String> mistakes = new ArrayList<>();

    private ManifestRules(Manifest manifest) {
        this.manifest = manifest;
    }

    static List<String> check(Manifest manifest) {
        var rules = new ManifestRules(manifest);
        rules.checkEvents();
        rules.checkTables();
        rules.checkTools();
        rules.checkCommands();
        rules.checkEntry();
        return rules.mistakes;
    }

    private void checkEvents() {
        unique("event type", manifest.eventTypes(), type -> type.type() + " version " + type.version());
        for (RegisteredType type : manifest.events()) {
            require(
                    manifest.namespaces().contains(RegisteredType.namespaceOf(type.name())),
                    "the event type " + type.name() + " is outside its namespaces " + manifest.namespaces());
            RegisteredType.Intent intent = type.intent();
            if (intent != null) {
                requireDurable(type.name(), "an intent");
                intent.closedBy().forEach(outcome -> requireDurable(outcome, "the outcome of " + type.name()));
                require(
                        Json.texts(type.schema().document().path("required")).contains(intent.key()),
                        "the schema of " + type.name() + " must require its intent's key, " + intent.key());
            }
        }
    }

    private void checkTables() {
        unique("table", manifest.tables(), table -> table.definition().name());
        for (TableDeclaration table : manifest.tables()) {
            table.projectedFrom()
                    .forEach(type -> requireDurable(
                            type, "projected into " + table.definition().name()));
        }
    }

    private void checkTools() {
        unique("tool", manifest.tools(), ToolDeclaration::name);
        unique("verifier", manifest.verifiers(), VerifierDeclaration::tool);
        for (ToolDeclaration tool : manifest.tools()) {
            requireFields(tool.name(), tool.inputSchema(), tool.permissions().readPaths());
            requireFields(
                    tool.name(),
                    tool.inputSchema(),
                    tool.permissions().writePaths().stream()
                            .filter(field -> !field.equals(Effects.ANY))
                            .toList());
            VerifierDeclaration verifier = tool.verifier();
            if (verifier != null) {
                requireFields(tool.name(), tool.inputSchema(), verifier.options());
            }
        }
        for (VerifierDeclaration verifier : manifest.verifiers()) {
            requireTool(verifier.tool(), "a verifier");
            for (String glob : verifier.whenExists()) {
                try {
                    Glob.of(glob);
                } catch (AirException e) {
                    mistakes.add(e.getMessage());
                }
            }
        }
    }

    private void checkCommands() {
        unique("command", manifest.commands(), CommandDeclaration::name);
        for (CommandDeclaration command : manifest.commands()) {
            if (command.tool() != null) {
                requireTool(command.tool(), "the command " + command.name());
            }
            requireFields(command.name(), command.inputSchema(), command.arguments());
            requireFields(command.name(), command.inputSchema(), command.paths());
            require(
                    manifest.commands().stream().noneMatch(other -> other.name().startsWith(command.name() + " ")),
                    "the command " + command.name() + " cannot also have subcommands");
        }
    }

    private void checkEntry() {
        boolean needsCode = !manifest.tools().isEmpty()
                || !manifest.commands().isEmpty()
                || !manifest.tables().isEmpty()
                || !manifest.healthChecks().isEmpty()
                || !manifest.hooks().isEmpty()
                || manifest.events().stream().anyMatch(type -> type.intent() != null);
        require(!needsCode || manifest.entry() != null, "tools, commands, tables and intents need an entry class");
    }

    private void requireDurable(String type, String use) {
        require(
                manifest.events().stream().anyMatch(own -> own.name().equals(type) && own.durable()),
                type + " is " + use + ", so it must be one of this manifest's durable event types");
    }

    private void requireTool(String name, String user) {
        require(
                manifest.tools().stream().anyMatch(tool -> tool.name().equals(name)),
                user + " names the tool " + name + ", which this manifest does not declare");
    }

    private void requireFields(String subject, JsonSchema input, List<String> fields) {
        for (String field : fields) {
            require(
                    input.document().path("properties").has(field),
                    "the input_schema of " + subject + " has no property " + field);
        }
    }

    private <T> void unique(String kind, List<T> items, Function<T, String> name) {
        var seen = new HashSet<String>();
        items.stream().map(name).forEach(each -> require(seen.add(each), "the " + kind + " " + each + " stands twice"));
    }

    private void require(boolean holds, String mistake) {
        if (!holds) {
            mistakes.add(mistake);
        }
    }
}
