package air.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A plugin's author is told of their own mistakes, and of no others. */
@Isolated("it looks at what this JVM still holds")
class AuthorsMistakesTest {

    @TempDir
    private Path folder;

    @Test
    void whatCannotBeBoundIsRefusedWithItsRemedy() {
        TestJar jar = Plugins.withTool("own", """
                config_schema: {properties: {max_bytes: {type: integer}}}
                commands: [{name: own run, tool: own.run}]""", """
                {
                    record Sized(long maxByte) {}
                    record Maybe(Optional<String> text) {}
                    return switch (r.input().path("do").asText()) {
                        case "config" -> r.config(Sized.class);
                        case "column" -> r.tables().select(Sized.class, "SELECT 1 AS size");
                        case "null" -> r.tables().select(Sized.class, "SELECT NULL AS max_byte");
                        case "count" -> r.tables().select(Integer.class, "SELECT count(*) FROM tool_runs");
                        case "two" -> r.tables().select(Integer.class, "SELECT 1, 2");
                        default -> new Maybe(Optional.empty());
                    };
                }""");
        try (TestHost air = TestHost.in(folder).plugin(jar).start()) {
            assertThat(air.call("own.run", "{\"do\": \"count\"}").orElseThrow()).hasToString("[1]");
            assertThat(air.call("own.run", "{\"do\": \"null\"}").orElseThrow()).hasToString("[{\"max_byte\":0}]");
            assertThat(failureOf(air, "config")).contains("Sized.maxByte", "did you mean max_bytes?", "(Entry.java:");
            assertThat(failureOf(air, "column")).contains("max_byte is no column of the query; choose from size");
            assertThat(failureOf(air, "two")).contains("use a record");
            assertThat(failureOf(air, "optional")).contains("text", "@Nullable").doesNotContain("Module");
            assertThatThrownBy(() -> air.command("own run", "{}")).hasMessageContaining("call(\"own.run\"");
        }
    }

    @Test
    void aPluginThatRanAProgramUnloads() throws IOException {
        TestJar jar = Plugins.of("own", """
                programs: [{name: 'true'}]
                tools: [{name: own.run, description: Runs., permissions: {execute: true}}]""", """
                b.tool("own.run", JsonNode.class, r -> r.processes().run(ProcessSpec.of("true")).exitCode());""");
        var waiting = new ArrayList<Process>();
        try (TestHost air = TestHost.in(folder).plugin(jar).consenting().start()) {
            // With the JDK's waiting threads all busy, the plugin's call has to make one.
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.getName().startsWith("process reaper")) {
                    waiting.add(new ProcessBuilder("cat").start());
                }
            }
            air.call("own.run", "{}").orElseThrow();

            air.assertUnloads("own");
        } finally {
            waiting.forEach(Process::destroy);
        }
    }

    private static String failureOf(TestHost air, String deed) {
        return air.call("own.run", "{\"do\": \"" + deed + "\"}").error().message();
    }
}
