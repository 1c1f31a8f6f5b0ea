package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import air.testkit.ScriptedModel;
import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** The distribution's plugins in this JVM, with a scripted model. */
final class Scripted implements AutoCloseable {

    final ScriptedModel model = ScriptedModel.start();
    final TestHost air;

    Scripted(Path folder, UnaryOperator<TestHost.Builder> more) {
        TestHost.Builder builder =
                TestHost.in(folder).setting("engine.retry_delay_ms", "1").variable("AIR_MODEL", "anthropic/m");
        Disk.list(Air.INSTALL.resolve("plugins")).stream()
                .filter(file -> file.toString().endsWith(".jar"))
                .forEach(builder::builtIn);
        model.variables().forEach(builder::variable);
        air = more.apply(builder).start();
    }

    List<JsonNode> journal(JsonNode result) {
        return air.command("journal", "{\"all\": true, \"request\": " + result.path("request_id") + "}")
                .json()
                .valueStream()
                .toList();
    }

    @Override
    public void close() {
        try (model;
                air) {
            air.assertReplayable();
            assertThat(model.rejections()).isEmpty();
        }
    }
}
