package air.distribution;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import air.host.events.EventRegistry;
import air.host.events.Projector;
import air.host.events.RegisteredType;
import air.host.json.Json;
import air.host.store.TableDefinition;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes {@code docs/event-reference.md} from the registered schemas and tables. */
final class EventReference {
    private static final String INTRODUCTION = """
            # Event reference

            This page is generated from the schemas; `mvn verify -Dair.regenerate` writes it again. [Events](events.md)
            explains envelopes, and `air events schema TYPE` prints a whole schema. A `?` marks an optional field.
            """;

    private final StringBuilder page = new StringBuilder(INTRODUCTION);
    private final Map<String, JsonNode> shapes = new TreeMap<>();

    private EventReference() {}

    static String of(EventRegistry registry) {
        var reference = new EventReference();
        registry.types().stream()
                .collect(groupingBy(type -> type.id().owner(), TreeMap::new, Collectors.toList()))
                .forEach(reference::addOwner);
        reference.addShapes();
        reference.addTables(registry.projectors());
        return reference.page.toString();
    }

    private void addOwner(String owner, List<RegisteredType> types) {
        heading(
                owner.equals(RegisteredType.CORE) ? "Core" : "The " + owner + " plugin",
                "Type",
                "Kept",
                "Meaning",
                "Payload");
        for (RegisteredType type : types) {
            JsonNode schema = type.schema().document();
            String kept =
                    type.synced() ? "durable, synced" : Json.word(type.id().persistence());
            row(
                    "`" + type.name() + "` v" + type.id().version(),
                    kept,
                    schema.path("description").asText(),
                    fields(schema, "<br>"));
        }
    }

    private void addShapes() {
        heading("Shared shapes", "Name", "Fields");
        new TreeMap<>(shapes).forEach((name, schema) -> row(name, fields(schema, "<br>")));
    }

    private void addTables(List<Projector> projectors) {
        heading("Tables", "Table", "Owner", "Columns, with the table that each refers to");
        for (Projector projector : projectors) {
            for (TableDefinition table : projector.tables()) {
                row(
                        "`" + table.name() + "`",
                        projector.owner(),
                        table.columns().stream().map(EventReference::column).collect(joining(", ")));
            }
        }
    }

    private static String column(TableDefinition.Column column) {
        return "`" + column.name() + "`" + (column.references() == null ? "" : " (" + column.references() + ")")
                + (column.live() ? " (live)" : "");
    }

    private String fields(JsonNode object, String separator) {
        List<String> required = Json.texts(object.path("required"));
        return object.path("properties")
                .propertyStream()
                .map(field -> "`" + field.getKey() + (required.contains(field.getKey()) ? "" : "?") + "` "
                        + shape(field.getValue()))
                .collect(joining(separator));
    }

    private String shape(JsonNode schema) {
        if (schema.has("title") && schema.has("properties")) {
            shapes.put(schema.path("title").asText(), schema);
            return schema.path("title").asText();
        }
        if (schema.has("enum") || schema.has("const")) {
            return schema.has("const")
                    ? schema.path("const").asText()
                    : String.join(" / ", Json.texts(schema.path("enum")));
        }
        if (schema.has("items")) {
            return "list of " + shape(schema.path("items"));
        }
        return schema.has("properties")
                ? "{" + fields(schema, ", ") + "}"
                : schema.path("format").asText(schema.path("type").asText("any"));
    }

    private void heading(String title, String... columns) {
        page.append("\n## ").append(title).append("\n\n");
        row(columns);
        page.append("|---".repeat(columns.length)).append("|\n");
    }

    private void row(String... cells) {
        page.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
}
