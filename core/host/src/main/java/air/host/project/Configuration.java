package air.host.project;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Lazy;
import air.host.json.Violation;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The {@code config.yaml} files of the home, the project and the checkout. A later one wins, key by key. */
public final class Configuration {

    private final Supplier<List<Layer>> layers;

    public Configuration(Home home, Project project) {
        layers = Lazy.of(() -> Stream.of(home.root(), project.shared(), project.local())
                .map(folder -> folder.resolve("config.yaml"))
                .filter(Files::exists)
                .map(Configuration::read)
                .toList());
    }

    /** One top-level section, merged and checked. */
    public ObjectNode section(String name, JsonSchema schema) {
        ObjectNode merged = Json.object();
        for (Layer layer : layers.get()) {
            JsonNode section = layer.content().path(name);
            if (section.isMissingNode() || section.isNull()) {
                continue;
            }
            // Each file is checked alone, so that the error can name it; another file may have the required keys.
            List<Violation> violations = schema.check(section, name).stream()
                    .filter(violation -> !violation.rule().equals("required"))
                    .toList();
            refuse(layer.file().toString(), violations);
            merge(merged, section);
        }
        if (schema.document().has("required")) {
            refuse("config.yaml", schema.check(merged, name));
        }
        return merged;
    }

    private static void refuse(String file, List<Violation> violations) {
        if (!violations.isEmpty()) {
            throw new AirException(ErrorKinds.CONFIGURATION, file + ": " + Violation.describe(violations));
        }
    }

    private static void merge(ObjectNode into, JsonNode from) {
        for (var entry : from.properties()) {
            if (into.get(entry.getKey()) instanceof ObjectNode nested
                    && entry.getValue().isObject()) {
                merge(nested, entry.getValue());
            } else {
                into.set(entry.getKey(), entry.getValue().deepCopy());
            }
        }
    }

    private static Layer read(Path file) {
        JsonNode content = Disk.readDocument(file).orElseGet(Json::object);
        if (!content.isObject() && !content.isMissingNode() && !content.isNull()) {
            throw new AirException(ErrorKinds.CONFIGURATION, file + " must hold sections, such as \"verify:\"");
        }
        return new Layer(file, content);
    }

    private record Layer(Path file, JsonNode content) {}
}
