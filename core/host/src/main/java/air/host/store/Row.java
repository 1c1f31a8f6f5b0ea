package air.host.store;

import air.host.json.Json;
import air.host.json.Timestamps;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Values for some columns of a row. A column whose name ends in {@code _json} holds JSON text. */
public final class Row {

    private static final String JSON_SUFFIX = "_json";

    // Lists, because the writer reads what another thread made, and each further object is a cache miss for it.
    private final List<String> columns = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();

    public Row set(String column, @Nullable String text) {
        return put(column, text);
    }

    public Row set(String column, Instant time) {
        return set(column, Timestamps.toMillis(time));
    }

    /** Sets a column from JSON; a missing node is {@code NULL}. */
    public Row set(String column, JsonNode value) {
        return put(column, toSql(column, value));
    }

    public Row clear(String... columns) {
        for (String column : columns) {
            put(column, null);
        }
        return this;
    }

    /** Sets each column from the key of the same name, or of that name without {@code _json}. */
    public Row copy(JsonNode object, String... columns) {
        for (String column : columns) {
            JsonNode value = object.path(column);
            if (value.isMissingNode() && column.endsWith(JSON_SUFFIX)) {
                value = object.path(column.substring(0, column.length() - JSON_SUFFIX.length()));
            }
            set(column, value);
        }
        return this;
    }

    void forEach(BiConsumer<String, @Nullable Object> action) {
        for (int i = 0; i < columns.size(); i++) {
            action.accept(columns.get(i), values.get(i));
        }
    }

    @Nullable
    Object get(String column) {
        return values.get(columns.indexOf(column));
    }

    /** The current row of a result as an object, without its null columns. */
    public static ObjectNode read(ResultSet row) throws SQLException {
        ObjectNode object = Json.object();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            String column = row.getMetaData().getColumnLabel(i);
            Object value = row.getObject(i);
            if (value instanceof Double real) {
                object.put(column, real);
            } else if (value instanceof Number integer) {
                object.put(column, integer.longValue());
            } else if (value != null && column.endsWith(JSON_SUFFIX)) {
                object.set(column, readJson(row, i));
            } else if (value != null) {
                object.put(column, row.getString(i));
            }
        }
        return object;
    }

    public static JsonNode readJson(ResultSet row, int column) throws SQLException {
        try {
            return Json.parse(row.getBytes(column));
        } catch (Json.MalformedJson e) {
            throw new DamagedRow(row.getMetaData().getColumnLabel(column) + " holds malformed JSON", e);
        }
    }

    private Row put(String column, @Nullable Object value) {
        int place = columns.indexOf(column);
        if (place < 0) {
            columns.add(column);
            values.add(value);
        } else {
            values.set(place, value);
        }
        return this;
    }

    private static @Nullable Object toSql(String column, JsonNode value) {
        if (value.isMissingNode()) {
            return null;
        }
        if (value.isContainerNode() || column.endsWith(JSON_SUFFIX)) {
            return Json.write(value);
        }
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return value.longValue();
        }
        if (value.isNumber()) {
            return value.doubleValue();
        }
        if (value.isBoolean()) {
            return value.booleanValue() ? 1 : 0;
        }
        return value.isNull() ? null : value.asText();
    }
}
