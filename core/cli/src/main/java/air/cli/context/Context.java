package air.cli.context;

import air.cli.terminal.Console;
import air.host.Host;
import air.host.HostSettings;
import air.host.approvals.Approver;
import air.host.json.Lazy;
import air.host.permissions.Authority;
import air.host.permissions.Profile;
import air.host.plugins.Catalog;
import air.host.plugins.Discovery;
import air.host.processes.ShellWords;
import air.host.project.Disk;
import air.host.project.Project;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.host.sessions.Sessions;
import air.host.store.NativeLibrary;
import air.host.tools.Call;
import air.host.tools.ToolSources;
import air.host.trust.Trust;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Event;
import air.spi.tools.Cancellation;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the commands of one command line share. Each part is opened when it is first needed. */
public final class Context implements AutoCloseable {
    private static final String FRONT_END = "cli";

    private final Surroundings surroundings;
    private final GlobalOptions options = new GlobalOptions();
    private final Lazy<Project> project;
    private final Lazy<Catalog> catalog;
    private final Lazy<Host> host = Lazy.of(this::openHost);

    private boolean holding;

    /** The project's plugins have commands, so the root must be known before the command line can be parsed. */
    public Context(Surroundings surroundings, List<String> arguments) {
        this.surroundings = surroundings;
        this.project = Lazy.of(() -> GlobalOptions.projectRootIn(arguments)
                .map(named -> new Project(surroundings.workingFolder().resolve(named)))
                .orElseGet(this::findProject));
        this.catalog = Lazy.of(
                () -> new Discovery(surroundings.builtIns(), new Trust(surroundings.home(), project.get())).catalog());
    }

    public GlobalOptions options() {
        return options;
    }

    public Console console() {
        return surroundings.console();
    }

    public Cancellation cancellation() {
        return surroundings.cancellation();
    }

    public Catalog catalog() {
        return catalog.get();
    }

    /** Known before the command line is parsed, unlike the host. */
    public Path projectRoot() {
        return project.get().root();
    }

    /** The host, for what needs no session. */
    public Host host() {
        return host.get();
    }

    /** The project's sessions, after closing what dead processes left open in them. */
    public Sessions sessions() {
        return recovered().sessions();
    }

    /** The session to look at: the one named here or by the option, else the current one, else a new one. */
    public Session session(@Nullable String named) {
        return Optional.ofNullable(named)
                .or(() -> Optional.ofNullable(options.session))
                .or(sessions()::currentId)
                .map(sessions()::open)
                .orElseGet(sessions()::currentOrNew);
    }

    public Session session() {
        return session(null);
    }

    /** The user, as the producer of new events. */
    public Producer user(Event.Origin origin) {
        return userIn(recovered().sessionForWork(options.session), origin);
    }

    public Producer userIn(Session session, Event.Origin origin) {
        return Producer.user(session, FRONT_END, origin);
    }

    /** Does work in the user's name, and shows how it is going. */
    public <T> T work(Function<Call, T> work) {
        return work(user(Event.Origin.HOST), work);
    }

    public <T> T work(Producer user, Function<Call, T> work) {
        try (var progress = showProgress()) {
            return work.apply(begin(user, null));
        }
    }

    /** Runs a plugin's command, which opens a session only if it comes to need one. */
    public <T> T command(String pluginId, Function<Call, T> command) {
        try (var progress = showProgress()) {
            Supplier<Producer> user =
                    Lazy.of(() -> begin(user(Event.Origin.HOST), pluginId).producer());
            return command.apply(new Call(user, host().project().root(), cancellation(), Authority.USUAL));
        }
    }

    /** Asking them opens a session only if one of them needs it. */
    public ToolSources sourcedTools() {
        Supplier<Producer> user = Lazy.of(() -> user(Event.Origin.HOST));
        return new ToolSources(host().tools(), new Call(user, projectRoot(), cancellation(), Authority.USUAL));
    }

    public boolean isVerbose() {
        return options.verbose;
    }

    public @Nullable String chosenSession() {
        return options.session;
    }

    /** Goes on as if the user had named this session. */
    public void chooseSession(String id) {
        options.session = id;
    }

    /** The call, with the user's yes to the folders that they have typed. */
    public Call naming(Call call, List<Path> typedPaths) {
        return isChild() ? call : call.with(call.authority().naming(typedPaths));
    }

    /** Makes a call that must ask wait in the log. It comes before the first use of the host. */
    public void holdQuestions() {
        holding = true;
    }

    /** Refuses what only the user may do, if an agent's command is doing it. */
    public void requireUser(String deed) {
        if (isChild()) {
            throw new AirException(
                    ErrorKinds.PERMISSION,
                    "a command that Air runs may not " + deed + "; do that in a terminal of your own");
        }
    }

    /** Whether the user says yes, now or with {@code --yes}. */
    public boolean confirms(String question) {
        return options.yes
                || (console().canAsk()
                        && console()
                                .ask(question, cancellation())
                                .filter(answer -> answer.strip().matches("(?i)y|yes"))
                                .isPresent());
    }

    /** Where typed paths begin. As with git and make, {@code -C} acts as if Air had been started in its folder. */
    public Path currentFolder() {
        return options.projectRoot == null ? Disk.resolveLinks(surroundings.workingFolder()) : projectRoot();
    }

    /** What a typed path names. */
    public Path file(Path typed) {
        return currentFolder().resolve(typed).normalize();
    }

    /** A file that the command itself reads, or standard input for a dash. */
    public InputStream open(String name) {
        if (name.equals("-")) {
            return console().in();
        }
        Path file = currentFolder().resolve(name);
        String shown = options.projectRoot == null ? name : file.toString();
        try {
            if (Files.isDirectory(file)) {
                throw new AirException(ErrorKinds.USAGE, shown + " is a folder, not a file");
            }
            // Unlike the stream of Files.newInputStream, this one can say how much a named pipe holds.
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
            return new FileInputStream(file.toFile());
        } catch (IOException e) {
            throw new AirException(
                    ErrorKinds.USAGE, Disk.failure("read " + shown, e).getMessage());
        }
    }

    @Override
    public void close() {
        // The result does not wait for what plugins still do in the background.
        try {
            console().flush();
        } finally {
            host.made().ifPresent(Host::close);
        }
    }

    private Project findProject() {
        Path folder = Disk.resolveLinks(surroundings.workingFolder());
        var found = new Project(Project.findRoot(folder, surroundings.home()));
        found.otherRepositoryAround(folder)
                .ifPresent(top -> console()
                        .warn("the project is %s, which has .air/local; to make this repository one, run `%s`"
                                .formatted(
                                        found.root(), ShellWords.join(List.of("air", "-C", top.toString(), "init")))));
        return found;
    }

    private Progress showProgress() {
        var progress = new Progress(console(), options.verbose);
        host().followWork(progress::follow);
        return progress;
    }

    private Call begin(Producer user, @Nullable String pluginId) {
        Call call = Call.of(user, cancellation());
        host().beginWork(call, pluginId);
        return call;
    }

    private Host openHost() {
        if (options.yes) {
            requireUser("answer yes for you");
        }
        Profile profile = options.permissions == null ? null : Profile.named(options.permissions);
        var settings = new HostSettings(
                project.get().root(),
                surroundings.home(),
                surroundings.builtIns(),
                surroundings.environment(),
                Clock.systemUTC(),
                options.settings,
                profile,
                approver(),
                options.development,
                console()::notice);
        NativeLibrary.keepIn(surroundings.home().cache());
        var opened = new Host(settings, catalog());
        if (profile != null && isChild() && opened.permissions().policy().isLoosenedBy(profile)) {
            requireUser("loosen permissions");
        }
        return opened;
    }

    private Approver approver() {
        if (options.yes) {
            return Approver.unattended(Approver.Presence.CONSENTING);
        }
        if (holding) {
            return Approver.unattended(Approver.Presence.LATER);
        }
        Approver nobody = Approver.unattended(Approver.Presence.ABSENT);
        return isChild()
                ? nobody
                : new FrontEndApprover(console(), console().canAsk() ? new TerminalApprover(console()) : nobody);
    }

    private boolean isChild() {
        return surroundings.home().isParentIn(surroundings.environment());
    }

    private Host recovered() {

        host().recover(cancellation());
        return host();
    }
}
