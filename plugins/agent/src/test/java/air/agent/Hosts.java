package air.agent;

import air.engine.EnginePlugin;
import air.files.FilesPlugin;
import air.providers.ProvidersPlugin;
import air.shell.ShellPlugin;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Hosts with the agent and all that it works with, whose providers lead to a scripted model. */
final class Hosts {

    private Hosts() {}

    static TestHost.Builder in(Path folder, ScriptedModel model) {
        TestHost.Builder host =
                TestHost.in(folder).variable("AIR_MODEL", "anthropic/scripted").setting("engine.retry_delay_ms", "0");
        model.variables().forEach(host::variable);
        for (Class<?> entry : List.of(
                AgentPlugin.class, EnginePlugin.class, ProvidersPlugin.class, FilesPlugin.class, ShellPlugin.class)) {
            host.builtIn(Path.of(URI.create(
                    entry.getProtectionDomain().getCodeSource().getLocation().toString())));
        }
        return host;
    }

    /** Gives the folder of a new capability without code. */
    static Path capability(Path parent, String id, String declarations) {
        Path folder = parent.resolve(id);
        write(
                folder.resolve("capability.yaml"),
                "id: %s\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n%s".formatted(id, declarations));
        return folder;
    }

    static void write(Path file, String content) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void checkAndClose(TestHost air, ScriptedModel model) {
        try (model;
                air) {
            model.assertFinished();
            air.assertReplayable();
        }
    }

    static ObjectNode prompt(String text) {
        return JsonNodeFactory.instance.objectNode().put("prompt", text);
    }

    static JsonNode run(TestHost air, ObjectNode options) {
        return air.command("run", options.toString()).json();
    }

    static Turn shell(String line) {
        return Turn.call(
                "shell_run",
                JsonNodeFactory.instance.objectNode().put("command", line).toString());
    }

    static String status(JsonNode result) {
        return result.path("status").asText();
    }

    /** Each check of a result, as its name and its status. */
    static List<String> checks(JsonNode result) {
        return result.path("verification")
                .valueStream()
                .map(check -> check.path("name").asText() + " " + status(check))
                .toList();
    }
}
