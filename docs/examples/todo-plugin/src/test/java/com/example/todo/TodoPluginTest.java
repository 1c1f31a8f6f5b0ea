package com.example.todo;

import static org.assertj.core.api.Assertions.assertThat;

import air.testkit.TestHost;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TodoPluginTest {
    @Test
    void scansAFileAndListsWhatItFound(@TempDir Path folder) {
        try (TestHost air = TestHost.in(folder).plugin(TodoPlugin.class).start()) {
            air.write("main.cpp", "int main() {\n    // TODO: greet\n}\n");

            JsonNode output = air.call("todo.scan", "{\"path\": \"main.cpp\"}").orElseThrow();

            assertThat(output.path("found").asInt()).isEqualTo(1);
            air.events().assertInOrder("tool.started", "todo.found", "tool.completed");
            assertThat(air.command("todo list", "{}").lines()).containsExactly("main.cpp:2: // TODO: greet");
            air.assertReplayable();
        }
    }
}
