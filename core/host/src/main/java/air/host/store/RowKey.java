package air.host.store;

import air.host.json.Violation;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.Map;

/**
 * The key of a row, which a projection took from a payload.
 *
 * @param name what a column that holds such keys is called, such as {@code task_attempt_id}
 */
record RowKey(String name, String value) {
    static RowKey ofTable(String table, String value) {
        return new RowKey(table.replaceFirst("ies$", "y").replaceFirst("s$", "") + "_id", value);
    }

    /** The field that has this value. Of several, the name picks one; if none has it, the payload as a whole. */
    String pathIn(JsonNode payload) {
        return payload.propertyStream()
                .filter(field -> value.equals(field.getValue().textValue()))
                .map(Map.Entry::getKey)
                .min(Comparator.comparing(field -> !name.endsWith(field)))
                .map(field -> "$.payload." + Violation.abbreviate(field))
                .orElse("$.payload");
    }
}
