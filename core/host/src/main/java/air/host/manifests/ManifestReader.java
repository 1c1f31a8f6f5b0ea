package air.host.manifests;

import air.host.json.Documents;
import air.host.json.JsonSchema;
import air.host.json.SchemaDocuments;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a manifest with the schema files beside it, and reports all of its mistakes at once. */
public final class ManifestReader {

    public static final List<String> FILE_NAMES = List.of("capability.yaml", "capability.json");

    private final Folder folder;
    private final List<String> mistakes = new ArrayList<>();

    /** The files of a jar or a folder. */
    public interface Folder {
        Optional<InputStream> open(String name) throws IOException;
    }

    private ManifestReader(Folder folder) {
        this.folder = folder;
    }

    /** The manifest, with each schema in place of its file's name. {@link Manifest#from} takes it. */
    public static JsonNode read(Folder folder) throws IOException {
        var reader = new ManifestReader(folder);
        for (String name : FILE_NAMES) {
            Optional<JsonNode> manifest = reader.document(name);
            if (manifest.isPresent()) {
                reader.check(manifest.get());
                if (!reader.mistakes.isEmpty()) {
                    throw new AirException(ErrorKinds.PLUGIN, name + ": " + String.join("; ", reader.mistakes));
                }
                return manifest.get();
            }
        }
        throw new AirException(ErrorKinds.PLUGIN, "there is no capability.yaml or capability.json at its root");
    }

    private void check(JsonNode manifest) throws IOException {
        JsonSchema.resource(ManifestReader.class, "capability.schema.json")
                .check(manifest, "$")
                .forEach(violation -> mistakes.add(violation.toString()));
        if (!mistakes.isEmpty()) {
            return;
        }
        resolveSchema(manifest, "config_schema", "the configuration");
        for (JsonNode event : manifest.path("events")) {
            resolveSchema(event, "schema", event.path("type").asText());
        }
        for (String section : List.of("tools", "commands")) {
            for (JsonNode callable : manifest.path(section)) {
                resolveSchema(callable, "input_schema", callable.path("name").asText());
                resolveSchema(callable, "output_schema", callable.path("name").asText());
            }
        }
        if (mistakes.isEmpty()) {
            mistakes.addAll(ManifestRules.check(Manifest.from(manifest)));
        }
    }

    private void resolveSchema(JsonNode holder, String key, String subject) throws IOException {
        JsonNode declared = holder.get(key);
        if (declared == null) {
            return;
        }
        String where = "the " + key + " of " + subject + ": ";
        Optional<JsonNode> found = declared.isTextual() ? document(declared.asText()) : Optional.of(declared);
        if (found.isEmpty() || !found.get().isObject()) {
            mistakes.add(where + declared.asText() + " is missing or holds no object");
            return;
        }
        try {
            JsonNode schema = SchemaDocuments.withSharedDefinitions(found.get());
            List<String> unsupported = SchemaDocuments.unsupportedParts(schema);
            unsupported.forEach(part -> mistakes.add(where + part));
            if (unsupported.isEmpty()) {
                JsonSchema.of(schema).compile();
            }
            ((ObjectNode) holder).set(key, schema);
        } catch (AirException e) {
            mistakes.add(where + e.getMessage());
        }
    }

    private Optional<JsonNode> document(String name) throws IOException {
        Optional<InputStream> file = folder.open(name);
        if (file.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = file.get()) {
            return Optional.of(Documents.read(name, in));
        }
    }
}
