package air.host.events;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.SchemaDocuments;
import air.host.store.Database;
import air.host.store.Rejection;
import air.host.store.Row;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A session keeps the schema of each type and version that it holds, so that one version has one meaning. */
public final class SchemaPins {

    private final Database database;
    private final Map<EventType, JsonSchema> checked = new HashMap<>();

    SchemaPins(Database database) {
        this.database = database;
    }

    /** Why a session would refuse each of these types that it holds under another schema. */
    public static List<String> conflicts(Database database, List<RegisteredType> types) {
        return types.stream()
                .filter(type -> pinned(database, type.id())
                        .filter(schema -> differs(schema, type))
                        .isPresent())
                .map(type -> conflictOver(type.id()))
                .toList();
    }

    /** Stores the schema at its first use, and afterwards refuses another. */
    void pin(RegisteredType type) {
        EventType id = type.id();
        if (type.schema().equals(checked.get(id))) {
            return;
        }
        Optional<JsonNode> pinned = pinned(database, id);
        if (pinned.isEmpty()) {
            RegisteredType.Intent intent = type.intent();
            database.update(
                    "INSERT INTO event_schemas VALUES (?, ?, ?, ?, ?, ?)",
                    id.type(),
                    id.version(),
                    id.owner(),
                    intent == null ? null : intent.key(),
                    intent == null ? null : Json.write(Json.array(intent.closedBy())),
                    Json.write(type.schema().document()));
        } else if (differs(pinned.get(), type)) {
            throw new Rejection(Rejection.Code.SCHEMA_CHANGED, conflictOver(id));
        }
        checked.put(id, type.schema());
    }

    /** A rollback may have taken a new pin with it. */
    void forget() {
        checked.clear();
    }

    private static Optional<JsonNode> pinned(Database database, EventType id) {
        return database.first(
                row -> Row.readJson(row, 1),
                "SELECT schema_json FROM event_schemas WHERE type = ? AND version = ?",
                id.type(),
                id.version());
    }

    private static boolean differs(JsonNode pinned, RegisteredType type) {
        return !SchemaDocuments.withoutAnnotations(pinned)
                .equals(SchemaDocuments.withoutAnnotations(type.schema().document()));
    }

    private static String conflictOver(EventType id) {
        return "this session holds %s version %d under a different schema; raise the version in the manifest of %s, or run `air session new`"
                .formatted(id.type(), id.version(), id.owner());
    }
}
