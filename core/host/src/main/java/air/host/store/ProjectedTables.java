package air.host.store;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The projected tables of one connection, as projections use them inside a transaction. */
public final class ProjectedTables {

    private final Database database;
    private final Map<String, ProjectedTable> tables = new HashMap<>();

    public ProjectedTables(Database database, Collection<TableDefinition> definitions) {
        this.database = database;
        definitions.forEach(definition -> tables.put(definition.name(), new ProjectedTable(this, definition)));
    }

    public ProjectedTable get(String name) {
        ProjectedTable table = tables.get(name);
        if (table == null) {
            throw new IllegalArgumentException("there is no table " + name);
        }
        return table;
    }

    /** To be called whenever rows may have gone: at the start of a transaction, and after a partial rollback. */
    public void forgetKeys() {
        tables.values().forEach(ProjectedTable::forgetKeys);
    }

    Database database() {
        return database;
    }

    Collection<ProjectedTable> all() {
        return tables.values();
    }
}
