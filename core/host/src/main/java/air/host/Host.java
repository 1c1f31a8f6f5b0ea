package air.host;

import static java.util.Objects.requireNonNull;

import air.host.approvals.Gate;
import air.host.checks.Checks;
import air.host.events.EventIngestor;
import air.host.events.EventRegistry;
import air.host.events.Projector;
import air.host.json.Json;
import air.host.json.Lazy;
import air.host.manifests.ProgramDeclaration;
import air.host.permissions.Grants;
import air.host.permissions.PermissionEngine;
import air.host.plugins.Catalog;
import air.host.plugins.PluginRuntime;
import air.host.processes.ProcessService;
import air.host.project.Configuration;
import air.host.project.Home;
import air.host.project.Ids;
import air.host.project.Leases;
import air.host.project.Project;
import air.host.recovery.OrphanFiles;
import air.host.recovery.OrphanRows;
import air.host.recovery.Recovery;
import air.host.registry.CoreEvent;
import air.host.registry.CoreProjector;
import air.host.sessions.Session;
import air.host.sessions.SessionServices;
import air.host.sessions.SessionSummary;
import air.host.sessions.Sessions;
import air.host.tools.PluginCalls;
import air.host.tools.ToolRunner;
import air.host.tools.ToolServices;
import air.host.trust.Trust;
import air.host.verification.TreeReader;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.tools.Cancellation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Air, for one project. It keeps no static state, so several can live in one JVM, and opens only what is used. */
public final class Host implements AutoCloseable {

    private final HostSettings settings;
    private final Project project;
    private final Catalog catalog;
    private final PluginRuntime plugins;
    private final EventRegistry registry;
    private final ProcessService processes;
    private final Lazy<Sessions> sessions = Lazy.of(this::openSessions);
    private final Lazy<PermissionEngine> permissions = Lazy.of(this::makePermissions);
    private final Lazy<ToolRunner> tools = Lazy.of(this::makeToolRunner);

    public Host(HostSettings settings) {
        this(settings, new Catalog(settings.builtIns(), new Home(settings.home())));
    }

    /** For a front end that needed the catalog before it knew the project. */
    public Host(HostSettings settings, Catalog catalog) {
        this.settings = settings;
        this.project = new Project(settings.projectRoot());
        this.catalog = catalog;
        this.plugins = new PluginRuntime(catalog, home());
        this.processes = new ProcessService(settings.environment(), home());
        var types = new ArrayList<>(CoreEvent.registeredTypes());
        catalog.available().forEach(plugin -> types.addAll(plugin.manifest().events()));
        var projectors = new ArrayList<Projector>(List.of(new CoreProjector()));
        projectors.addAll(plugins.projectors());
        this.registry = new EventRegistry(types, projectors, catalog.reservedNames());
    }

    public Project project() {
        return project;
    }

    public Catalog catalog() {
        return catalog;
    }

    public PluginRuntime plugins() {
        return plugins;
    }

    public EventRegistry registry() {
        return registry;
    }

    public Sessions sessions() {
        return sessions.get();
    }

    public ToolRunner tools() {
        return tools.get();
    }

    public PermissionEngine permissions() {
        return permissions.get();
    }

    public Trust trust() {
        return new Trust(home(), project);
    }

    public Checks checks() {
        return new Checks(catalog, tools());
    }

    /** Closes what dead hosts left open. A front end calls it once, before it uses a session. */
    public void recover(Cancellation cancellation) {
        if (!sessions().services().index().entries().isEmpty()) {
            new Recovery(sessions(), new PluginCalls(tools()), settings.notices()).run(cancellation);
        }
    }

    /** The session for new work, freed of orphans: the named one, else the current one, else a new one. */
    public Session sessionForWork(@Nullable String id) {
        Session session = id == null ? sessions().currentOrNew() : sessions().open(id);
        SessionSummary summary = session.summary();
        if (summary.foreign() || summary.status() != SessionSummary.Status.ACTIVE) {
            String state = summary.foreign()
                    ? "was made with another AIR_HOME and is not trusted"
                    : "is " + Json.word(summary.status());
            throw new AirException(
                    ErrorKinds.USAGE,
                    "the session " + id + " " + state + ", so it takes no new work; leave out --session");
        }
        OrphanRows.repair(session, settings.notices());
        OrphanFiles.repair(session, settings.notices());
        return session;
    }

    /** The lease goes last, so that nobody recovers what is still being closed. */
    @Override
    public void close() {
        try (plugins;
                processes) {
            sessions.made().ifPresent(open -> {
                try (Leases leases = open.services().leases()) {
                    open.close();
                }
            });
        }
    }

    private Home home() {
        return new Home(settings.home());
    }

    private Sessions openSessions() {
        var ids = new Ids(settings.clock());
        var ingestor = new EventIngestor(registry, settings.development(), settings.notices());
        return new Sessions(new SessionServices(
                home(), project, settings.clock(), ids, new Leases(project, ids.token()), ingestor));
    }

    private PermissionEngine makePermissions() {
        List<ProgramDeclaration> programs = catalog.available().stream()
                .flatMap(plugin -> plugin.manifest().declaredPrograms().stream())
                .toList();
        return new PermissionEngine(
                trust(),
                new Grants(home(), project, settings.clock()),
                settings.profile(),
                programs,
                settings.environment(),
                settings.notices());
    }

    private ToolRunner makeToolRunner() {
        var configuration = new Configuration(home(), project);

        List<String> buildMarkers = Checks.verifiers(catalog).stream()
                .flatMap(tool -> requireNonNull(tool.verifier()).buildMarkers().stream())
                .toList();
        return new ToolRunner(new ToolServices(
                catalog,
                plugins,
                configuration,
                processes,
                permissions(),
                new Gate(permissions(), settings.approver(), settings.notices()),
                new TreeReader(project, processes, configuration, buildMarkers)));
    }
}
