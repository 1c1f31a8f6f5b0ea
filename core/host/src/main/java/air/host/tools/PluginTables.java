package air.host.tools;

import air.host.events.Projector;
import air.host.events.TableCatalog;
import air.host.plugins.StartedPlugin;
import air.host.sessions.Session;
import air.spi.errors.AirException;
import air.spi.tables.Tables;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.regex.Pattern;

/** A plugin's read access to a session's tables. */
record PluginTables(StartedPlugin plugin, Session session) implements Tables {

    private static final Pattern QUERY = Pattern.compile("(?is)\\s*(SELECT|WITH|VALUES)\\b.*");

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
        return query(sql, parameters).stream()
                .map(row -> plugin.json().read(row, type))
                .toList();
    }

    /** A statement that begins with {@code WITH} may go on to write, and then the connection refuses it. */
    private List<ObjectNode> query(String sql, Object[] parameters) {
        try {
            return session.log().select(sql, parameters);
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
