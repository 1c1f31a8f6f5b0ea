package air.host;

import air.host.approvals.Gate;
import air.host.checks.CallVerifiers;
import air.host.checks.Checks;
import air.host.configuration.Configuration;
import air.host.events.EventIngestor;
import air.host.events.EventRegistry;
import air.host.health.HostProbes;
import air.host.json.Json;
import air.host.json.Lazy;
import air.host.permissions.PermissionEngine;
import air.host.plugins.Catalog;
import air.host.plugins.Discovery;
import air.host.plugins.Installer;
import air.host.plugins.PluginRuntime;
import air.host.processes.ChildProcess;
import air.host.processes.ProcessService;
import air.host.project.Disk;
import air.host.project.Ids;
import air.host.project.Leases;
import air.host.project.Project;
import air.host.recovery.Deliveries;
import air.host.recovery.DueWork;
import air.host.recovery.IdleWatch;
import air.host.recovery.OrphanFiles;
import air.host.recovery.OrphanRows;
import air.host.recovery.Recovery;
import air.host.sessions.Session;
import air.host.sessions.SessionServices;
import air.host.sessions.SessionSummary;
import air.host.sessions.Sessions;
import air.host.tools.Call;
import air.host.tools.PluginCalls;
import air.host.tools.ToolRunner;
import air.host.tools.ToolServices;
import air.host.trust.Trust;
import air.host.verification.TreeReader;
import air.spi.Hook;
import air.spi.JsonBinding;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.health.Probes;
import air.spi.processes.Child;
import air.spi.tools.Cancellation;
import air.spi.verification.Verifiers;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Air, for one project. It keeps no static state, so several can live in one JVM, and opens only what is used. */
public final class Host implements ToolServices, AutoCloseable {

    private static final long USUAL_START_MILLIS = 10_000;

    private final HostSettings settings;
    private final Trust trust;
    private final PluginRuntime plugins;
    private final ProcessService processes;
    private final Lazy<Sessions> sessions = Lazy.of(this::openSessions);
    private final Deliveries deliveries = new Deliveries(tools());
    private final IdleWatch idleWatch = new IdleWatch(tools());
    private final AtomicBoolean recovered = new AtomicBoolean();
    private volatile Setup setup;
    private volatile Consumer<Session> follower = session -> {};

    public Host(HostSettings settings) {
        this(settings, new Discovery(settings.builtIns(), trustOf(settings)).catalog());
    }

    /** For a front end that needed the project's catalog before it knew the other settings. */
    public Host(HostSettings settings, Catalog catalog) {
        this.settings = settings;
        this.trust = trustOf(settings);
        this.plugins = new PluginRuntime(catalog, this::timeToStart);
        this.processes = new ProcessService(settings.environment(), trust.home(), this::secretVariables);
        this.setup = new Setup(catalog, settings, trust, plugins, processes);
        setup.configuration().checkOptions();
    }

    @Override
    public Project project() {
        return trust.project();
    }

    @Override
    public Clock clock() {
        return settings.clock();
    }

    @Override
    public Trust trust() {
        return trust;
    }

    @Override
    public Catalog catalog() {
        return setup.catalog();
    }

    @Override
    public PluginRuntime plugins() {
        return plugins;
    }

    @Override
    public Configuration configuration() {
        return setup.configuration();
    }

    @Override
    public ProcessService processes() {
        return processes;
    }

    @Override
    public PermissionEngine permissions() {
        return setup.permissions();
    }

    @Override
    public Gate gate() {
        return new Gate(permissions(), settings.approver(), settings.notices());
    }

    @Override
    public TreeReader trees() {
        return setup.trees();
    }

    @Override
    public Consumer<String> notices() {
        return settings.notices();
    }

    @Override
    public Probes probes(Call call) {
        return new HostProbes(tools(), call);
    }

    @Override
    public boolean refresh() {
        var next = new Setup(discovery().catalog(), settings, trust, plugins, processes);
        return plugins.moveTo(next.catalog(), () -> setup = next);
    }

    public EventRegistry registry() {
        return setup.registry();
    }

    @Override
    public Sessions sessions() {
        return sessions.get();
    }

    public ToolRunner tools() {
        return new ToolRunner(this);
    }

    public Checks checks() {
        return new Checks(catalog(), tools());
    }

    public Installer installer() {
        return new Installer(discovery(), trust, this::timeToStart);
    }

    @Override
    public Verifiers verifiers(Call call) {
        return new CallVerifiers(catalog(), trees(), call);
    }

    @Override
    public Map<String, String> environment() {
        return settings.environment();
    }

    @Override
    public boolean isChild() {
        return trust.home().isParentIn(environment());
    }

    /** Tells the front end of each session in which work begins. */
    public void followWork(Consumer<Session> listener) {
        follower = listener;
    }

    @Override
    public void recover(Cancellation cancellation) {
        if (recovered.compareAndSet(false, true)) {
            closeAbandonedWork(cancellation);
            new DueWork(tools()).run(cancellation);
            idleWatch.start();
        }
    }

    @Override
    public Child startChild(
            Call call, String command, Map<String, String> variables, JsonBinding json, Child.Listener listener) {
        var environment = new HashMap<>(environment());
        environment.putAll(variables);
        environment.put("AIR_HOME", trust.home().root().toAbsolutePath().toString());
        List<String> line = settings.commandLine(
                call.producer().session().id(), permissions().choiceFor(call.authority()), command);
        return new ChildProcess(processes, line, environment, json, listener, () -> closeAbandonedWork(() -> false));
    }

    @Override
    public void beginWork(Call call, @Nullable String asked) {
        if (!Files.exists(project().local().resolve("started"))
                && Disk.mark(project().makeLocal("").resolve("started"))) {
            catalog().available().stream()
                    .filter(plugin -> plugin.manifest().hooks().contains(Hook.FIRST_START)
                            && !plugin.id().equals(asked))
                    .forEach(plugin -> new PluginCalls(tools()).hook(call, plugin.id(), Hook.FIRST_START));
        }
        follower.accept(call.producer().session());
    }

    @Override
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
        idleWatch.close();
        try (plugins;
                processes) {
            sessions.made().ifPresent(open -> {
                try (Leases leases = open.services().leases();
                        open) {
                    deliveries.close();
                }
            });
        }
    }

    private void closeAbandonedWork(Cancellation cancellation) {
        if (!sessions().services().index().entries().isEmpty()) {
            new Recovery(sessions(), new PluginCalls(tools()), deliveries, settings.notices()).run(cancellation);
        }
    }

    private static Trust trustOf(HostSettings settings) {
        return new Trust(settings.home(), new Project(settings.projectRoot()));
    }

    private List<String> secretVariables() {
        return setup.secretVariables();
    }

    private Discovery discovery() {
        return new Discovery(settings.builtIns(), trust);
    }

    /** A mistake in the configuration must not keep the doctor from starting, and saying so. */
    public Duration timeToStart() {
        try {
            return Duration.ofMillis(
                    configuration().section("plugins").path("start_timeout_ms").asLong(USUAL_START_MILLIS));
        } catch (AirException e) {
            return Duration.ofMillis(USUAL_START_MILLIS);
        }
    }

    private Sessions openSessions() {
        var ids = new Ids(settings.clock());
        var ingestor = new EventIngestor(this::registry, settings.development(), settings.notices());
        return new Sessions(new SessionServices(
                trust.home(),
                project(),
                settings.clock(),
                ids,
                new Leases(project(), ids.token()),
                ingestor,
                deliveries::note));
    }
}
