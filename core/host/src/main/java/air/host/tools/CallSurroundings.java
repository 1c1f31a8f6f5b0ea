package air.host.tools;

import air.host.json.Lazy;
import air.host.json.Records;
import air.host.manifests.ToolDeclaration;
import air.host.manifests.WrittenFile;
import air.host.permissions.Judge;
import air.host.permissions.Profile;
import air.host.plugins.StartedPlugin;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.spi.Document;
import air.spi.JsonBinding;
import air.spi.Surroundings;
import air.spi.capabilities.Installation;
import air.spi.tables.Databases;
import air.spi.tables.Tables;
import air.spi.tools.Ownership;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The circumstances of a call, as one plugin sees them. */
class CallSurroundings implements Surroundings {
    private final ToolRunner runner;
    private final StartedPlugin plugin;
    private final Call call;
    private final Supplier<Judge> judge;

    CallSurroundings(ToolRunner runner, StartedPlugin plugin, ToolDeclaration tool, Call call) {
        this.runner = runner;
        this.plugin = plugin;
        this.call = call;
        this.judge = Lazy.of(() -> runner.services()
                .permissions()
                .judge(
                        plugin.manifest(),
                        tool,
                        call.authority(),
                        call.workingRoot(),
                        call.producer().session().id()));
    }

    @Override
    public Path projectRoot() {
        return runner.services().project().root();
    }

    @Override
    public Path home() {
        return runner.services().trust().home().root();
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
        return call.authority().taskId();
    }

    @Override
    public Optional<String> agentId() {
        return Optional.ofNullable(call.producer().assignment()).map(Producer.Assignment::agentId);
    }

    @Override
    public <T> T config(Class<T> type) {
        String id = plugin.manifest().id();
        ObjectNode section =
                runner.services().configuration().section(id, call.settings().get(id));
        List<JsonNode> declared = plugin.manifest().configSchema().document().findValues("properties");
        if (!declared.isEmpty()) {
            var keys = new TreeSet<String>();
            Stream.concat(declared.stream(), Stream.of(section))
                    .forEach(holder -> holder.forEachEntry((key, value) -> keys.add(key)));
            Records.requireKeysFor(type, keys, "key of the config_schema");
        }
        return plugin.json().read(section, type);
    }

    @Override
    public Clock clock() {
        return runner.services().clock();
    }

    @Override
    public Tables tables() {
        return new PluginTables(plugin, session());
    }

    @Override
    public Databases databases() {
        return new PluginDatabases(plugin.manifest(), runner.services().trust());
    }

    @Override
    public JsonBinding json() {
        return plugin.json();
    }

    @Override
    public Ownership ownership() {
        return runner.services().trust();
    }

    @Override
    public boolean mayRead(Path file) {
        return judge.get().mayRead(file);
    }

    @Override
    public Optional<Path> findProgram(String name) {
        return runner.services().processes().find(name, workingRoot());
    }

    @Override
    public Installation installation() {
        return new CurrentInstallation(runner.services());
    }

    @Override
    public Optional<String> chosenProfile() {
        return runner.services().permissions().choiceFor(call.authority()).map(Profile::word);
    }

    @Override
    public Optional<String> variable(String name) {
        return Optional.ofNullable(runner.services().environment().get(name)).filter(value -> !value.isEmpty());
    }

    @Override
    public Document readDocument(Path file) {
        return WrittenFile.read(file);
    }

    @Override
    public Document readDocument(Path file, int mebibytes) {
        return WrittenFile.read(file, mebibytes);
    }

    @Override
    public Document readDocument(Path file, String text) {
        return WrittenFile.read(file, text);
    }

    final Session session() {
        return call.producer().session();
    }
}
