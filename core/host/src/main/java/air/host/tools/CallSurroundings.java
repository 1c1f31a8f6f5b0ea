package air.host.tools;

import air.host.permissions.Action;
import air.host.permissions.Concern;
import air.host.plugins.StartedPlugin;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.sessions.Session;
import air.spi.Surroundings;
import air.spi.tables.Tables;
import air.spi.tools.Ownership;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/** The circumstances of a call, as one plugin sees them. */
class CallSurroundings implements Surroundings {
    private final ToolRunner runner;
    private final StartedPlugin plugin;
    private final Call call;

    CallSurroundings(ToolRunner runner, StartedPlugin plugin, Call call) {
        this.runner = runner;
        this.plugin = plugin;
        this.call = call;
    }

    @Override
    public Path projectRoot() {
        return session().services().project().root();
    }

    @Override
    public Path workingRoot() {
        return call.workingRoot();
    }

    @Override
    public String sessionId() {
        return session().id();
    }

    @Override
    public Optional<String> taskId() {
        return Optional.empty();
    }

    @Override
    public <T> T config(Class<T> type) {
        return runner.services().configOf(plugin, type);
    }

    @Override
    public Clock clock() {
        return session().services().clock();
    }

    @Override
    public Tables tables() {
        return new PluginTables(plugin, session());
    }

    @Override
    public Ownership ownership() {
        Home home = session().services().home();
        return new Ownership() {
            @Override
            public String ownId() {
                return home.id();
            }

            @Override
            public boolean isTrusted(String id) {
                return id.equals(home.id());
            }
        };
    }

    @Override
    public boolean mayRead(Path file) {
        Concern concern = runner.services()
                .permissions()
                .read(Disk.resolveLinks(workingRoot().resolve(file)));
        return concern.action() == Action.ALLOW || call.agreed().test(concern);
    }

    final Session session() {
        return call.producer().session();
    }
}
