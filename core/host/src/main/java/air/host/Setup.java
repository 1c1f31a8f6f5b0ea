package air.host;

import static java.util.Objects.requireNonNull;

import air.host.checks.Checks;
import air.host.configuration.Configuration;
import air.host.configuration.Overrides;
import air.host.events.EventRegistry;
import air.host.events.Projector;
import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Lazy;
import air.host.permissions.Grants;
import air.host.permissions.PermissionEngine;
import air.host.plugins.Catalog;
import air.host.plugins.PluginRuntime;
import air.host.processes.ProcessService;
import air.host.registry.CoreEvent;
import air.host.registry.CoreProjector;
import air.host.trust.Trust;
import air.host.verification.TreeReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** All that a host makes of the files that people install and edit. A refresh replaces it whole. */
final class Setup {

    private final Catalog catalog;
    private final Configuration configuration;
    private final Supplier<EventRegistry> registry;
    private final Supplier<PermissionEngine> permissions;
    private final Supplier<TreeReader> trees;
    private final Supplier<List<String>> secretVariables;

    Setup(Catalog catalog, HostSettings settings, Trust trust, PluginRuntime plugins, ProcessService processes) {
        this.catalog = catalog;
        this.configuration = new Configuration(
                trust, new Overrides(settings.environment(), settings.options()), this::sections, settings.notices());
        this.secretVariables = Lazy.of(() -> catalog.available().stream()
                .flatMap(plugin -> plugin.manifest().secretSettings().stream()
                        .flatMap(key -> configuration.textsUnder(plugin.id(), key).stream()))
                .toList());
        this.registry = Lazy.of(() -> makeRegistry(plugins));
        this.permissions = Lazy.of(() -> new PermissionEngine(
                trust,
                new Grants(trust.home(), trust.project(), settings.clock()),
                settings.profile(),
                catalog.available().stream()
                        .flatMap(plugin -> plugin.manifest().declaredPrograms().stream())
                        .toList(),
                settings.environment(),
                settings.notices()));
        this.trees = Lazy.of(() -> new TreeReader(
                trust.project(),
                processes,
                () -> Json.texts(configuration.section("verify").path("ignore")),
                Checks.verifiers(catalog).stream()
                        .flatMap(tool -> requireNonNull(tool.verifier()).buildMarkers().stream())
                        .toList()));
    }

    Catalog catalog() {
        return catalog;
    }

    Configuration configuration() {
        return configuration;
    }

    EventRegistry registry() {
        return registry.get();
    }

    PermissionEngine permissions() {
        return permissions.get();
    }

    TreeReader trees() {
        return trees.get();
    }

    List<String> secretVariables() {
        return secretVariables.get();
    }

    private Map<String, JsonSchema> sections() {
        var sections = new TreeMap<String, JsonSchema>();
        catalog.available()
                .forEach(plugin -> sections.put(plugin.id(), plugin.manifest().configSchema()));
        sections.put("plugins", JsonSchema.resource(Configuration.class, "plugins.schema.json"));
        sections.put("verify", JsonSchema.resource(TreeReader.class, "verify.schema.json"));
        return sections;
    }

    private EventRegistry makeRegistry(PluginRuntime plugins) {
        var types = new ArrayList<>(CoreEvent.registeredTypes());
        catalog.available().forEach(plugin -> types.addAll(plugin.manifest().events()));
        var projectors = new ArrayList<Projector>(List.of(new CoreProjector()));
        projectors.addAll(plugins.projectorsOf(catalog));
        return new EventRegistry(types, projectors, catalog.reservedNames());
    }
}
