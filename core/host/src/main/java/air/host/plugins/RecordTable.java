package air.host.plugins;

import air.host.json.Records;
import air.host.store.ProjectedTable;
import air.host.store.Row;
import air.spi.JsonBinding;
import air.spi.tables.Table;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.RecordComponent;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A table whose rows are a plugin's records.
 *
 * @param open whether the projection that got this handle is still running
 */
record RecordTable(ProjectedTable table, boolean writable, JsonBinding json, BooleanSupplier open) implements Table {

    @Override
    public void insert(Record row) {
        JsonNode values = json.write(row);
        if (!values.path("id").isTextual()) {
            throw new IllegalArgumentException(row.getClass().getSimpleName() + " needs a text component named id");
        }
        writing().insert(values.path("id").asText(), columns(row, values));
    }

    @Override
    public void update(String id, Record changes) {
        writing().update(id, columns(changes, json.write(changes)));
    }

    @Override
    public void delete(String id) {
        writing().delete(id);
    }

    @Override
    public <R> R get(String id, Class<R> type) {
        return bind(reading().get(id), type);
    }

    @Override
    public <R> Optional<R> find(String id, Class<R> type) {
        return reading().find(id).map(row -> bind(row, type));
    }

    private <R> R bind(JsonNode row, Class<R> type) {
        Records.requireKeysFor(type, table.columnNames(), "column of the table");
        return json.read(row, type);
    }

    private static Row columns(Record record, JsonNode values) {
        var row = new Row();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            String column = Records.keyOf(component.getName());
            if (!column.equals("id")) {
                row.set(column, values.path(column));
            }
        }
        return row;
    }

    private ProjectedTable writing() {
        if (!writable) {
            throw new IllegalArgumentException("a plugin can only read core's tables");
        }
        return reading();
    }

    private ProjectedTable reading() {
        if (!open.getAsBoolean()) {
            throw new IllegalStateException("a table is only valid while its projection runs");
        }
        return table;
    }
}
