package air.cpp.cmake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists a project's configure presets, only to mention them. CMake alone interprets them. */
final class Presets {
    private Presets() {}

    static List<String> names(Path root) {
        return Stream.of("CMakePresets.json", "CMakeUserPresets.json")
                .map(root::resolve)
                .filter(Files::exists)
                .flatMap(Presets::presetsIn)
                .filter(preset -> !preset.path("hidden").asBoolean())
                .map(preset -> preset.path("name").asText())
                .toList();
    }

    private static Stream<JsonNode> presetsIn(Path file) {
        try {
            return new ObjectMapper()
                    .readTree(file.toFile())
                    .path("configurePresets")
                    .valueStream();
        } catch (IOException e) {
            // A broken file must not stop a build that does not use it. With --preset, CMake says what is wrong.
            return Stream.empty();
        }
    }
}
