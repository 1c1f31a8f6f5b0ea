package air.host.manifests;

import air.host.json.Json;
import air.host.json.JsonSchema;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A subcommand of {@code air}. Each property of its input is an option, unless it is listed as an argument.
 *
 * @param name its words, such as {@code todo list}
 * @param tool the tool that it runs; null if the plugin's code serves it
 */
public record CommandDeclaration(
        String name,
        String description,
        @Nullable String tool,
        JsonSchema inputSchema,
        List<String> arguments,
        List<String> paths,
        @Nullable String example) {

    static CommandDeclaration from(JsonNode json, List<ToolDeclaration> tools) {
        String toolName = Json.text(json, "tool");
        Optional<ToolDeclaration> tool = tools.stream()
                .filter(candidate -> candidate.name().equals(toolName))
                .findFirst();
        JsonNode ownInput = json.has("input_schema") ? json.path("input_schema") : ToolDeclaration.noInput();
        return new CommandDeclaration(
                json.path("name").asText(),
                json.path("description")
                        .asText(tool.map(ToolDeclaration::description).orElse("")),
                toolName,
                tool.map(ToolDeclaration::inputSchema).orElseGet(() -> JsonSchema.of(ownInput)),
                Json.texts(json.path("arguments")),
                Json.texts(json.path("paths")),
                Json.text(json, "example"));
    }

    public List<String> words() {
        return List.of(name.split(" "));
    }
}
