package air.distribution.release;

import air.cli.AllCommands;
import air.distribution.Air;
import air.host.Host;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.SchemaDocuments;
import air.host.manifests.ManifestReader;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;

/** What scripts, manifests and queries are written in: one entry for each name, and for each event's whole schema. */
final class Vocabulary {

    private static final Map<String, String> CORE_SETTINGS = Map.of(
            "plugins", "/air/host/configuration/plugins.schema.json",
            "verify", "/air/host/verification/verify.schema.json");
    private static final Map<String, String> FILES = Map.of(
            "chain", "/air/engine/chains/chain.schema.json",
            "permissions", "/air/host/permissions/permissions.schema.json",
            "tasks", "/air/scheduler/tasks/file.schema.json");

    private final List<JsonNode> entries = new ArrayList<>();

    private Vocabulary() {}

    static List<JsonNode> of(Air air) {
        var vocabulary = new Vocabulary();
        AllCommands.under(AllCommands.of(air)).forEach(command -> vocabulary.addCommand(command.getCommandSpec()));
        vocabulary.addFields("manifest", "", ManifestReader.schema());
        new TreeMap<>(FILES).forEach((kind, schema) -> vocabulary.addFields(kind, "", resource(schema)));
        new TreeMap<>(CORE_SETTINGS)
                .forEach((section, schema) -> vocabulary.addFields("settings", section, resource(schema)));
        try (Host host = air.openHost()) {
            vocabulary.addDeclarations(host);
            vocabulary.addColumnsOfEvents(host);
        }
        return vocabulary.entries;
    }

    private void addCommand(CommandSpec command) {
        String name = command.qualifiedName();
        add("command", name, "");
        command.options().stream()
                .filter(option -> !option.inherited() || name.equals("air check"))
                .forEach(option -> List.of(option.names()).forEach(word -> add("command", name, word)));
        command.negatedOptionsMap().keySet().forEach(word -> add("command", name, word));
    }

    private void addColumnsOfEvents(Host host) {
        host.sessionForWork(null)
                .log()
                .inspect(database ->
                        database.query(row -> row.getString(1), "SELECT name FROM pragma_table_info('events')"))
                .forEach(column -> add("table", "events", column));
    }

    private static JsonSchema resource(String name) {
        return JsonSchema.resource(Vocabulary.class, name);
    }

    private void addDeclarations(Host host) {
        host.catalog()
                .available()
                .forEach(plugin ->
                        addFields("settings", plugin.id(), plugin.manifest().configSchema()));
        for (var entry : host.catalog().tools()) {
            add("tool", entry.tool().name(), "");
            addFields("input", entry.tool().name(), entry.tool().inputSchema());
            if (!entry.tool().verification() || entry.tool().name().equals("cpp.check")) {
                addFields("output", entry.tool().name(), entry.tool().outputSchema());
            }
        }
        host.registry().projectors().stream()
                .flatMap(projector -> projector.tables().stream())
                .forEach(table -> table.columns().forEach(column -> add("table", table.name(), column.name())));
        host.registry()
                .types()
                .forEach(type -> entries.add(Json.array()
                        .add("event")
                        .add(type.name())
                        .add(type.id().version())
                        .add(Json.word(type.id().persistence()))
                        .add(SchemaDocuments.withoutAnnotations(type.schema().document()))));
    }

    private void addFields(String kind, String owner, JsonSchema schema) {
        SchemaDocuments.parts(schema.document()).keySet().stream()
                .filter(pointer -> pointer.matches(".*/properties/[^/]+"))
                .forEach(pointer -> add(kind, owner, pointer.replace("/properties", "")));
    }

    private void add(String kind, String owner, String name) {
        entries.add(Json.array().add(kind).add(owner).add(name));
    }
}
