package air.host.tools;

import air.host.artifacts.ArtifactStore;
import air.host.artifacts.FindingsRecorder;
import air.host.plugins.StartedPlugin;
import air.host.processes.CommandRun;
import air.host.processes.ProcessService;
import air.host.store.SharedLock;
import air.spi.JsonBinding;
import air.spi.Request;
import air.spi.artifacts.Artifacts;
import air.spi.capabilities.Capability;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import air.spi.events.Events;
import air.spi.processes.ProcessResult;
import air.spi.processes.ProcessSpec;
import air.spi.processes.Processes;
import air.spi.tools.Cancellation;
import air.spi.tools.ProjectLock;
import air.spi.tools.Tools;
import java.nio.file.Path;
import java.util.Optional;

/** The host's services, as one handler of one plugin sees them. */
class PluginRequest extends CallSurroundings implements Request, AutoCloseable {

    private final ToolRunner runner;
    private final StartedPlugin plugin;
    private final Call call;
    private final boolean mayExecute;
    private final PluginEvents events;

    PluginRequest(ToolRunner runner, StartedPlugin plugin, Call call, boolean mayExecute) {
        super(runner, plugin, call);
        this.runner = runner;
        this.plugin = plugin;
        this.call = call;
        this.mayExecute = mayExecute;
        this.events = new PluginEvents(plugin, call.producer());
    }

    @Override
    public Capability capability() {
        return plugin.manifest();
    }

    @Override
    public Path dataFolder() {
        return session().services().project().makeLocal("data/" + capability().id());
    }

    @Override
    public ProjectLock lockProject() {
        return SharedLock.acquire(
                session().services().project().makeLocal("locks").resolve("project.db"), cancellation());
    }

    @Override
    public Cancellation cancellation() {
        return call.cancellation();
    }

    @Override
    public Events events() {
        return events;
    }

    @Override
    public Tools tools() {
        return new NestedTools(runner, call, json());
    }

    @Override
    public Processes processes() {
        return new Processes() {
            private final ProcessService service = runner.services().processes();

            @Override
            public Optional<Path> find(String program) {
                return service.find(program, workingRoot());
            }

            @Override
            public ProcessResult run(ProcessSpec spec) {
                if (!mayExecute) {
                    throw new AirException(
                            ErrorKinds.PERMISSION,
                            capability().id() + " may only run "
                                    + spec.command().get(0) + " in a tool that declares `execute: true`");
                }
                return new CommandRun(service, findings(), cancellation(), spec, workingRoot()).run();
            }
        };
    }

    @Override
    public Artifacts artifacts() {
        return new ArtifactStore(call.producer());
    }

    @Override
    public FindingsRecorder findings() {
        return new FindingsRecorder(call.producer(), json());
    }

    @Override
    public JsonBinding json() {
        return plugin.json();
    }

    @Override
    public void close() {
        events.close();
    }
}
