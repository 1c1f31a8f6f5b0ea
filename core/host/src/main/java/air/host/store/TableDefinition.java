package air.host.store;

import static java.util.stream.Collectors.joining;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A projected table, whose key is the text column {@code id}. Core's and plugins' tables are declared alike. Names are
 * checked by the manifest's schema, and quoted in SQL because they may be keywords.
 */
public record TableDefinition(String name, List<Column> columns) {

    /**
     * A column.
     *
     * @param references the table in which each non-null value must be a key
     * @param live whether it is coalesced from ephemeral events, so that a replay cannot give it
     */
    public record Column(String name, String type, @Nullable String references, boolean indexed, boolean live) {}

    public static TableDefinition from(JsonNode json) {
        List<String> indexed = Json.texts(json.path("indexes"));
        List<String> live = Json.texts(json.path("live"));
        var columns = new ArrayList<Column>();
        for (var column : json.path("columns").properties()) {
            String name = column.getKey();
            columns.add(new Column(
                    name,
                    column.getValue().asText(),
                    Json.text(json.path("references"), name),
                    indexed.contains(name),
                    live.contains(name)));
        }
        return new TableDefinition(json.path("name").asText(), List.copyOf(columns));
    }

    /** The inverse of {@link #from}. */
    public JsonNode toJson() {
        ObjectNode json = Json.object().put("name", name);
        for (Column column : columns) {
            json.withObjectProperty("columns").put(column.name(), column.type());
            if (column.references() != null) {
                json.withObjectProperty("references").put(column.name(), column.references());
            }
            if (column.indexed()) {
                json.withArrayProperty("indexes").add(column.name());
            }
            if (column.live()) {
                json.withArrayProperty("live").add(column.name());
            }
        }
        return json;
    }

    /** Creates the table with its indexes in a schema: {@code main} or {@code temp}. */
    public void create(Database database, String schema) {
        String body = columns.stream()
                .map(column -> quote(column.name()) + " " + column.type()
                        + (column.name().equals("id") ? " PRIMARY KEY NOT NULL" : ""))
                .collect(joining(", "));
        database.execute("CREATE TABLE %s.%s (%s)".formatted(schema, quote(name), body));
        for (Column column : columns) {
            if (column.indexed()) {
                String key = quote(column.name());
                database.execute("CREATE INDEX %s.%s ON %s (%s) WHERE %s IS NOT NULL"
                        .formatted(schema, quote(name + "." + column.name()), quote(name), key, key));
            }
        }
    }

    /** The columns that a replay gives, as an SQL list. */
    public String replayedColumns() {
        return columns.stream()
                .filter(column -> !column.live())
                .map(column -> quote(column.name()))
                .collect(joining(", "));
    }

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
