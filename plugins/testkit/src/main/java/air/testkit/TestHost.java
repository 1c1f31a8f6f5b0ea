package air.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import air.host.Host;
import air.host.HostSettings;
import air.host.approvals.Approvals;
import air.host.approvals.Approver;
import air.host.approvals.Decider;
import air.host.approvals.HeldCall;
import air.host.approvals.OpenApprovals;
import air.host.approvals.Verdict;
import air.host.artifacts.ArtifactStore;
import air.host.checks.Coverage;
import air.host.json.Json;
import air.host.manifests.CommandDeclaration;
import air.host.permissions.Grant;
import air.host.permissions.Profile;
import air.host.plugins.Catalog;
import air.host.plugins.Installed;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.TreeCopy;
import air.host.recovery.Audit;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.host.tools.Call;
import air.host.tools.Inputs;
import air.host.tools.PluginCalls;
import air.spi.AirPlugin;
import air.spi.capabilities.InstalledCapability;
import air.spi.errors.AirException;
import air.spi.events.Event;
import air.spi.events.NewEvent;
import air.spi.health.HealthIssue;
import air.spi.tools.Cancellation;
import air.spi.tools.ToolResult;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A real host, with a home and a project of its own under one folder. All that it does goes to one session.
 *
 * <pre>{@code
 * try (TestHost air = TestHost.in(folder).plugin(TodoPlugin.class).start()) {
 *     air.write("main.cpp", "// TODO: begin");
 *     air.call("todo.scan", "{\"path\": \"main.cpp\"}").orElseThrow();
 *     air.events().assertInOrder("tool.started", "todo.found", "tool.completed");
 * }
 * }</pre>
 */
public final class TestHost implements AutoCloseable {
    private static final String FRONT_END = "testkit";
    private static final int MOST_COLLECTIONS = 50;

    private final Host host;
    private final Session session;
    private final List<String> notices;

    private TestHost(Host host, List<String> notices) {
        this.host = host;
        this.notices = notices;
        host.recover(() -> false);
        this.session = host.sessionForWork(null);
        host.beginWork(Call.of(user(), () -> false), null);
    }

    /** Begins a host under a folder. One that starts where another has closed recovers and continues its session. */
    public static Builder in(Path folder) {
        return new Builder(folder);
    }

    /** The project's folder. */
    public Path projectRoot() {
        return host.project().root();
    }

    /** Writes a file of the project, with any folders that it needs. */
    public Path write(String relativePath, String content) {
        Path file = projectRoot().resolve(relativePath);
        Disk.makeFolder(requireNonNull(file.getParent()));
        Disk.replace(file, content);
        return file;
    }

    /** Calls a tool as a user would. */
    public ToolResult call(String tool, String inputJson) {
        return call(tool, inputJson, () -> false);
    }

    /** Calls a tool, and stops it when the cancellation says so. */
    public ToolResult call(String tool, String inputJson, Cancellation cancellation) {
        return host.tools().call(Call.of(user(), cancellation), tool, parse(inputJson));
    }

    /** Runs the verifiers that apply, and gives what {@code air check --json} would print. */
    public JsonNode check(String optionsJson) {
        Coverage coverage = Coverage.of(host.catalog(), projectRoot()).requireRunnable();
        return host.checks().run(Call.of(user(), () -> false), coverage, tool -> (ObjectNode) parse(optionsJson));
    }

    /** Runs a command that a plugin's code or a chain serves, such as {@code "todo list"}. */
    public CommandOutput command(String name, String inputJson) {
        return command(name, inputJson, () -> false);
    }

    /** Runs such a command, and stops it when the cancellation says so. */
    public CommandOutput command(String name, String inputJson, Cancellation cancellation) {
        Catalog.CommandEntry entry =
                host.catalog().findCommand(name).orElseThrow(() -> new IllegalArgumentException(whyNotServed(name)));
        if (entry.command().chain() != null) {
            return command(
                    CommandDeclaration.CHAIN_RUNNER,
                    Json.write(Inputs.forChain(entry.command(), parse(inputJson))),
                    cancellation);
        }
        var output = new CommandOutput();
        try {
            return output.ended(new PluginCalls(host.tools())
                    .command(
                            Call.of(user(), cancellation),
                            entry.plugin().id(),
                            entry.command(),
                            parse(inputJson),
                            session.id(),
                            output::terminal));
        } catch (AirException e) {
            if (output.json().isMissingNode() && output.records().isEmpty()) {
                throw e;
            }
            return output.ended(false);
        }
    }

    /** What {@code air approvals --json} would list. */
    public List<JsonNode> approvals() {
        return openApprovals().in(Approvals.State.WAITING).stream()
                .<JsonNode>map(HeldCall::summary)
                .toList();
    }

    /** Gives the user's verdict on a held call, for that call alone. It resumes nothing. */
    public void answer(String approvalId, boolean yes) {
        OpenApprovals open = openApprovals();
        new Approvals(user(), open.grants())
                .answer(
                        open.require(approvalId, Approvals.State.WAITING),
                        yes ? new Verdict(Grant.Scope.ONCE, null) : Verdict.DENY,
                        Decider.USER);
    }

    /**
     * Emits an event of any registered type, as if the host had.
     *
     * @throws air.spi.errors.AirException if the event is rejected
     */
    public Event emit(String type, String payloadJson) {
        return user().emit(List.of(NewEvent.of(type, parse(payloadJson)))).get(0);
    }

    /** The session's durable events so far. */
    public RecordedEvents events() {
        var events = new ArrayList<Event>();
        session.log().read("*", 0, session.log().lastSeq(), events::add);
        return new RecordedEvents(events);
    }

    /** Queries the session. Each row is an object without its null columns, whose {@code _json} columns are parsed. */
    public List<JsonNode> select(String sql, Object... parameters) {
        return List.copyOf(session.log().select(sql, parameters));
    }

    /** The content of one of the session's artifacts. */
    public String artifactText(String id) {
        return new ArtifactStore(user())
                .find(id)
                .flatMap(artifact -> Disk.read(artifact.file()))
                .orElseThrow(() -> new AssertionError("there is no artifact " + id));
    }

    /** What the host has told the user besides results, such as what it recovered. */
    public List<String> notices() {
        return List.copyOf(notices);
    }

    /** The ids of the plugins whose code has been needed so far. */
    public Set<String> startedPlugins() {
        return host.plugins().startedIds();
    }

    /** What {@code air doctor} would find wrong with one plugin's configuration, start and health checks. */
    public List<HealthIssue> health(String pluginId) {
        return host.probes(Call.of(user(), () -> false)).checkCapability(pluginId);
    }

    /** Installs or replaces a plugin while the host runs, and takes it up as a long-running host does between runs. */
    public void install(TestJar jar) {
        jar.writeInto(host.trust().home().root().resolve("plugins"));
        refresh();
    }

    /** Takes up the plugins, the configuration and the rules as they are now. */
    public void refresh() {
        if (!host.refresh()) {
            throw new IllegalStateException("a tool is still running");
        }
    }

    /**
     * Removes a plugin, and fails unless its classes can then be collected. A thread that {@code stop()} leaves running, or an
     * object in a static cache of the JDK, keeps them in a long-running host for good.
     */
    public void assertUnloads(String pluginId) {
        var loader = new WeakReference<>(host.plugins().start(pluginId).loader());
        Disk.deleteTree(host.catalog().plugin(pluginId).original());
        refresh();
        for (int i = 0; i < MOST_COLLECTIONS && !loader.refersTo(null); i++) {
            System.gc();
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(i));
        }
        if (!loader.refersTo(null)) {
            throw new AssertionError("something still holds the classes of " + pluginId);
        }
    }

    /** Fails unless replaying the log gives the same tables and every artifact has its hash. */
    public void assertReplayable() {
        List<String> problems = Audit.verify(session).problems();
        if (!problems.isEmpty()) {
            throw new AssertionError("the session is not whole: " + String.join("; ", problems));
        }
    }

    /** Stops the plugins and whatever programs they left running. The folder stays. */
    @Override
    public void close() {
        host.close();
    }

    private String whyNotServed(String name) {
        return host.catalog().available().stream()
                .flatMap(plugin -> plugin.manifest().commands().stream())
                .filter(command -> command.name().equals(name))
                .findFirst()
                .map(command -> "the command %s only calls a tool; test it with call(\"%s\", ...)"
                        .formatted(name, command.tool()))
                .orElse("no available plugin has the command " + name);
    }

    private OpenApprovals openApprovals() {
        return new OpenApprovals(host.sessions(), host.permissions().grants(), notices::add);
    }

    private Producer user() {
        return Producer.user(session, FRONT_END, Event.Origin.HOST);
    }

    private static JsonNode parse(String json) {
        try {
            return Json.parse(json.getBytes(UTF_8));
        } catch (Json.MalformedJson e) {
            throw new IllegalArgumentException("not JSON at " + e.located(), e);
        }
    }

    /** The surroundings of a host. Programs get the test's {@code PATH}, and none of its other variables. */
    public static final class Builder {
        private final Path folder;
        private final Map<String, String> environment = new HashMap<>();
        private final List<String> settings = new ArrayList<>();
        private Clock clock = Clock.systemUTC();
        private @Nullable Profile profile;
        private boolean consenting;

        private Builder(Path folder) {
            this.folder = folder.toAbsolutePath();
            environment.put("PATH", requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
            environment.put("HOME", Disk.makeFolder(this.folder.resolve("user")).toString());
        }

        /** Installs the plugin that this class is the entry of, with the manifest and the classes beside it. */
        public Builder plugin(Class<? extends AirPlugin> entry) {
            return plugin(Jars.codeOf(entry));
        }

        /** Installs a jar, or a folder of classes such as {@code target/classes}. */
        public Builder plugin(Path code) {
            return install(code, home().resolve("plugins"));
        }

        /** Installs a plugin that is made from text. */
        public Builder plugin(TestJar jar) {
            jar.writeInto(home().resolve("plugins"));
            return this;
        }

        /** Installs a copy of the folder of a capability without code. */
        public Builder capability(Path source) {
            Path original = Disk.resolveLinks(source);
            Path copy = Disk.makeFolder(home().resolve("capabilities")).resolve(original.getFileName());
            try {
                Disk.deleteTree(copy);
                TreeCopy.copy(original, copy);
            } catch (IOException e) {
                throw Disk.failure("install " + source, e);
            }
            return this;
        }

        /** Installs a jar or a folder of classes as a part of the distribution, whose tables may have any name. */
        public Builder builtIn(Path code) {
            return install(code, builtIns());
        }

        /** Sets a variable of the user's environment. */
        public Builder variable(String name, String value) {
            environment.put(name, value);
            return this;
        }

        /** Sets a key of the configuration, as {@code --set todo.marker=FIXME} does. */
        public Builder setting(String key, String value) {
            settings.add(key + "=" + value);
            return this;
        }

        /** Replaces the system's clock. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /** Chooses a permission profile, as {@code --permissions} does. */
        public Builder permissions(String profile) {
            this.profile = Profile.named(profile);
            return this;
        }

        /** Answers yes to what would ask, as {@code --yes} does. Otherwise such a call is denied. */
        public Builder consenting() {
            consenting = true;
            return this;
        }

        /**
         * Starts the host.
         *
         * @throws AssertionError if a plugin's manifest is refused
         */
        public TestHost start() {
            var notices = new CopyOnWriteArrayList<String>();
            var host = new Host(new HostSettings(
                    Disk.makeFolder(folder.resolve("project")),
                    new Home(home(), SharedCache.FOLDER),
                    builtIns(),
                    Map.copyOf(environment),
                    clock,
                    List.copyOf(settings),
                    profile,
                    Approver.unattended(consenting ? Approver.Presence.CONSENTING : Approver.Presence.ABSENT),
                    false,
                    notices::add));
            try {
                host.catalog().installed().forEach(Builder::requireAvailable);
                return new TestHost(host, notices);
            } catch (RuntimeException | AssertionError e) {
                host.close();
                throw e;
            }
        }

        private static void requireAvailable(Installed plugin) {
            if (plugin.state() == InstalledCapability.State.FAILED) {
                throw new AssertionError("the plugin " + plugin.id() + " is refused: " + plugin.cause());
            }
        }

        private Builder install(Path code, Path plugins) {
            String name = "plugin-" + Integer.toHexString(code.toAbsolutePath().hashCode()) + ".jar";
            Jars.packOrCopy(code, Disk.makeFolder(plugins).resolve(name));
            return this;
        }

        private Path home() {
            return folder.resolve("home");
        }

        private Path builtIns() {
            return folder.resolve("built-in");
        }
    }
}
