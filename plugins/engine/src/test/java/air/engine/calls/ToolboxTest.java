package air.engine.calls;

import static org.assertj.core.api.Assertions.assertThat;

import air.engine.api.ToolSpec;
import air.engine.log.Recorder;
import air.spi.tools.ToolInfo;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ToolboxTest {

    private record Tool(
            String name,
            String description,
            JsonNode inputSchema,
            boolean isForModels,
            boolean isReadOnly,
            boolean verifies)
            implements ToolInfo {

        @Override
        public JsonNode outputSchema() {
            return Recorder.object();
        }

        static ToolInfo named(String name) {
            return new Tool(name, "", Recorder.object(), !name.endsWith("hidden"), false, false);
        }
    }

    @Test
    void everyToolGetsANameOfItsOwnThatProvidersTake() {
        List<String> names = List.of("fs.read", "a.b_c", "a.b.c", "x." + "y".repeat(150), "x." + "y".repeat(151));
        var toolbox = new Toolbox(names.stream().map(Tool::named).toList(), List.of("*"));

        assertThat(toolbox.specs())
                .extracting(ToolSpec::name)
                .contains("fs_read")
                .allMatch(name -> name.matches("[\\w-]{1,64}"));
        assertThat(toolbox.specs())
                .extracting(spec -> toolbox.realName(spec.name()).orElseThrow())
                .containsExactlyInAnyOrderElementsOf(names);
    }

    @Test
    void theAlternativesOfASchemaBecomePlainProperties() {
        ObjectNode schema = Recorder.object();
        schema.putArray("oneOf").addObject().putObject("properties").putObject("id");
        var toolbox = new Toolbox(List.of(new Tool("a.b", "", schema, true, false, false)), List.of("*"));

        assertThat(toolbox.specs().get(0).inputSchema())
                .hasToString("{\"type\":\"object\",\"properties\":{\"id\":{}}}");
    }

    @Test
    void laterPatternsWinAndAHiddenToolIsNeverOffered() {
        List<ToolInfo> tools = Stream.of("fs.read", "fs.write", "fs.hidden", "shell.run")
                .map(Tool::named)
                .toList();

        assertThat(new Toolbox(tools, List.of("fs.*", "!*.write")).names()).isEqualTo("fs_read");
    }
}
