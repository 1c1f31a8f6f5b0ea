package air.host.tools;

import air.host.events.Projector;
import air.host.events.TableCatalog;
import air.host.json.Records;
import air.host.plugins.StartedPlugin;
import air.host.sessions.Session;
import air.host.store.Row;
import air.spi.errors.AirException;
import air.spi.tables.Tables;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A plugin's read access to a session's tables. */
record PluginTables(StartedPlugin plugin, Session session) implements Tables {

    private static final Pattern QUERY = Pattern.compile("(?is)\\s*(SELECT|WITH|VALUES)\\b.*");

    private static final List<Class<?>> SCALARS =
            List.of(Number.class, String.class, Boolean.class, Enum.class, Instant.class, Path.class);

    @Override
    public <R> List<R> select(Class<R> type, String sql, Object... parameters) {
        if (!QUERY.matcher(sql).matches()) {
            throw notAQuery(sql);
        }
        // A session gets a plugin's tables when they are first needed.
        for (Projector projector : session.services().ingestor().registry().projectors()) {
            boolean named = projector.tables().stream().anyMatch(table -> sql.contains(table.name()));
            if (named && !session.log().inspect(database -> TableCatalog.isCurrent(database, projector))) {
                session.store().prepareTables(projector);
            }
        }
        var columns = new ArrayList<String>();
        List<ObjectNode> rows = query(sql, parameters, columns);
        if (!rows.isEmpty()) {
            Records.requireKeysFor(type, columns, "column of the query");
        }
        return rows.stream()
                .map(row -> plugin.json().read(isScalar(type) ? onlyValueOf(row, columns, type) : row, type))
                .toList();
    }

    private static boolean isScalar(Class<?> type) {
        return type.isPrimitive() || SCALARS.stream().anyMatch(scalar -> scalar.isAssignableFrom(type));
    }

    private static JsonNode onlyValueOf(ObjectNode row, List<String> columns, Class<?> type) {
        if (columns.size() != 1 || row.isEmpty()) {
            throw new IllegalArgumentException(
                    "a row is read as %s only if it is one column that is not NULL; use a record for %s"
                            .formatted(type.getSimpleName(), String.join(", ", columns)));
        }
        return row.path(columns.get(0));
    }

    /**
     * A statement that begins with {@code WITH} may go on to write, and then the connection refuses it.
     *
     * @param columns takes their names if there is a row, since a row leaves out those that are NULL
     */
    private List<ObjectNode> query(String sql, Object[] parameters, List<String> columns) {
        try {
            return session.log()
                    .inspect(database -> database.query(
                            row -> {
                                while (columns.size() < row.getMetaData().getColumnCount()) {
                                    columns.add(row.getMetaData().getColumnLabel(columns.size() + 1));
                                }
                                return Row.read(row);
                            },
                            sql,
                            parameters));
        } catch (AirException e) {
            if (beginsWriteTransaction(sql, parameters)) {
                throw notAQuery(sql);
            }
            throw e;
        }
    }

    private boolean beginsWriteTransaction(String sql, Object[] parameters) {
        return session.log().select("EXPLAIN " + sql, parameters).stream()
                .anyMatch(step -> step.path("opcode").asText().equals("Transaction")
                        && step.path("p2").asInt() != 0);
    }

    private static IllegalArgumentException notAQuery(String sql) {
        return new IllegalArgumentException("only a SELECT can be run: " + sql);
    }
}
