package air.host.tools;

import air.host.events.Projector;
import air.host.events.TableCatalog;
import air.host.plugins.StartedPlugin;
import air.host.sessions.Session;
import air.spi.tables.Tables;
import java.util.List;
import java.util.regex.Pattern;

/** A plugin's read access to a session's tables. */
record PluginTables(StartedPlugin plugin, Session session) implements Tables {

    private static final Pattern QUERY = Pattern.compile("(?is)\\s*(SELECT|WITH|VALUES)\\b.*");

    @Override
    public <R> List<R> select(Class<R> type, String sql, Object... parameters) {
        if (!QUERY.matcher(sql).matches()) {
            throw new IllegalArgumentException("only a SELECT can be run: " + sql);
        }
        // A session gets a plugin's tables when they are first needed.
        for (Projector projector : session.services().ingestor().registry().projectors()) {
            boolean named = projector.tables().stream().anyMatch(table -> sql.contains(table.name()));
            if (named && !session.log().inspect(database -> TableCatalog.isCurrent(database, projector))) {
                session.store().prepareTables(projector);
            }
        }
        return session.log().select(sql, parameters).stream()
                .map(row -> plugin.json().read(row, type))
                .toList();
    }
}
