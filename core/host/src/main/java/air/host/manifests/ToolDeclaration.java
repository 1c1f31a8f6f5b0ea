package air.host.manifests;

import air.host.json.Json;
import air.host.json.JsonSchema;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool, as its manifest declares it.
 *
 * @param verification whether its output is the SPI's {@code Verification}
 * @param verifier set if the manifest marks it as the check for a kind of project
 */
public record ToolDeclaration(
        String name,
        String description,
        JsonSchema inputSchema,
        JsonSchema outputSchema,
        boolean verification,
        Permissions permissions,
        @Nullable VerifierDeclaration verifier) {

    /** The input that the host adds to each verifier of kind {@code test}. */
    public static final String ALLOW_NO_TESTS = "allow_no_tests";

    /**
     * The most that the tool may do.
     *
     * @param readPaths the input's fields that hold paths which it reads
     * @param writePaths the same for writing
     */
    public record Permissions(List<String> readPaths, List<String> writePaths, boolean execute, boolean network) {

        public boolean holdsPaths(String field) {
            return readPaths.contains(field) || writePaths.contains(field);
        }
    }

    static ToolDeclaration from(JsonNode json, List<VerifierDeclaration> verifiers) {
        String name = json.path("name").asText();
        VerifierDeclaration verifier = verifiers.stream()
                .filter(candidate -> candidate.tool().equals(name))
                .findFirst()
                .orElse(null);
        ObjectNode input = json.has("input_schema") ? json.path("input_schema").deepCopy() : noInput();
        if (verifier != null && verifier.kind() == VerifierDeclaration.Kind.TEST) {
            input.withObjectProperty("properties").set(ALLOW_NO_TESTS, allowNoTestsSchema());
        }
        boolean verification = verifier != null || json.path("output").asText().equals("verification");
        JsonNode output = json.has("output_schema") ? json.path("output_schema") : Json.object();
        JsonNode permissions = json.path("permissions");
        return new ToolDeclaration(
                name,
                json.path("description").asText(),
                JsonSchema.of(input),
                verification ? JsonSchema.resource(Json.class, "verification.json") : JsonSchema.of(output),
                verification,
                new Permissions(
                        Json.texts(permissions.path("read_paths")),
                        Json.texts(permissions.path("write_paths")),
                        permissions.path("execute").asBoolean(),
                        permissions.path("network").asBoolean()),
                verifier);
    }

    /** What a plugin's commands and reconcilers count as. They act through tools. */
    public static ToolDeclaration withoutPowers(String pluginId) {
        return from(Json.object().put("name", pluginId), List.of());
    }

    public static ObjectNode allowNoTestsSchema() {
        return Json.object().put("type", "boolean").put("description", "Pass even if no test ran.");
    }

    static ObjectNode noInput() {
        return Json.object().put("type", "object").put("additionalProperties", false);
    }
}
