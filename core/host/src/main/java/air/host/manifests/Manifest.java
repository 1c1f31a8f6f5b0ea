package air.host.manifests;

import static java.util.stream.Collectors.toSet;

import air.host.events.EventType;
import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.spi.capabilities.Capability;
import air.spi.capabilities.Program;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a capability declares.
 *
 * @param spi the lowest version of the SPI that it works with
 * @param entry the plugin's entry class; null if it has no code
 * @param dependsOn a version range for each capability that it needs
 * @param commandGroups a description for the words that several commands begin with
 */
public record Manifest(
        String id,
        String version,
        String spi,
        String description,
        @Nullable String entry,
        List<String> namespaces,
        Map<String, String> dependsOn,
        List<ProgramDeclaration> declaredPrograms,
        List<RegisteredType> events,
        List<TableDeclaration> tables,
        List<ToolDeclaration> tools,
        List<ToolSourceDeclaration> toolSources,
        List<VerifierDeclaration> verifiers,
        List<CommandDeclaration> commands,
        Map<String, String> commandGroups,
        List<DatabaseDeclaration> databases,
        List<SubscriptionDeclaration> subscriptions,
        List<String> healthChecks,
        List<String> hooks,
        JsonNode contributions,
        Map<String, List<String>> extensions,
        List<String> secretSettings,
        JsonSchema configSchema)
        implements Capability {

    /** Maps a manifest that {@link ManifestReader} has checked and made self-contained. */
    public static Manifest from(JsonNode json) {
        String id = json.path("id").asText();
        var extensions = new LinkedHashMap<String, List<String>>();
        json.path("extensions").forEachEntry((point, names) -> extensions.put(point, Json.texts(names)));
        List<VerifierDeclaration> verifiers = Json.list(json.path("verifiers"), VerifierDeclaration::from);
        List<ToolDeclaration> tools = Json.list(json.path("tools"), tool -> ToolDeclaration.from(tool, verifiers));
        return new Manifest(
                id,
                json.path("version").asText(),
                json.path("spi").asText(),
                json.path("description").asText(),
                Json.text(json, "entry"),
                json.has("namespaces") ? Json.texts(json.path("namespaces")) : List.of(id),
                textsByKey(json.path("depends_on")),
                Json.list(json.path("programs"), ProgramDeclaration::from),
                Json.list(json.path("events"), event -> eventType(event, id)),
                Json.list(json.path("tables"), TableDeclaration::from),
                tools,
                Json.list(json.path("tool_sources"), ToolSourceDeclaration::from),
                verifiers,
                Json.list(json.path("commands"), command -> CommandDeclaration.from(command, tools)),
                textsByKey(json.path("command_groups")),
                Json.list(json.path("databases"), DatabaseDeclaration::from),
                Json.list(json.path("subscriptions"), SubscriptionDeclaration::from),
                Json.texts(json.path("health_checks")),
                Json.texts(json.path("hooks")),
                json.path("contributes"),
                Collections.unmodifiableMap(extensions),
                Json.texts(json.path("secret_settings")),
                JsonSchema.of(json.has("config_schema") ? json.path("config_schema") : Json.object()));
    }

    @Override
    public List<Program> programs() {
        return List.copyOf(declaredPrograms);
    }

    /** Its id, its namespaces and the first words of its tools. */
    public Set<String> prefixes() {
        var prefixes = new LinkedHashSet<>(List.of(id));
        prefixes.addAll(namespaces);
        tools.forEach(tool -> prefixes.add(RegisteredType.namespaceOf(tool.name())));
        toolSources.forEach(source -> prefixes.add(source.prefix()));
        return prefixes;
    }

    /** Whether it gives Air nothing to run, record or check. Tables and verifiers rest on events and tools. */
    public boolean declaresNothing() {
        return contributions.isEmpty()
                && extensions.isEmpty()
                && Stream.of(
                                declaredPrograms,
                                events,
                                tools,
                                toolSources,
                                commands,
                                databases,
                                subscriptions,
                                healthChecks,
                                hooks)
                        .allMatch(List::isEmpty);
    }

    public Set<String> projectedTypes() {
        return tables.stream().flatMap(table -> table.projectedFrom().stream()).collect(toSet());
    }

    private static RegisteredType eventType(JsonNode json, String owner) {
        JsonNode intent = json.get("intent");
        return new RegisteredType(
                new EventType(
                        json.path("type").asText(),
                        json.path("version").asInt(1),
                        Json.constant(
                                EventType.Persistence.class,
                                json.path("persistence").asText()),
                        owner),
                JsonSchema.of(json.path("schema")),
                intent != null || json.path("sync").asBoolean(),
                intent == null
                        ? null
                        : new RegisteredType.Intent(intent.path("key").asText(), Json.texts(intent.path("closed_by"))));
    }

    private static Map<String, String> textsByKey(JsonNode object) {
        var texts = new LinkedHashMap<String, String>();
        object.forEachEntry((key, text) -> texts.put(key, text.asText()));
        return Collections.unmodifiableMap(texts);
    }
}
