package air.host.events;

import static air.host.store.TableDefinition.quote;

import air.host.json.Json;
import air.host.store.Database;
import air.host.store.Row;
import air.host.store.TableDefinition;
import java.util.List;

/** The definitions that a session's projected tables were made from. They stay when their plugin goes. */
public final class TableCatalog {

    private TableCatalog() {}

    public record Entry(String owner, TableDefinition table) {}

    public static List<Entry> entries(Database database) {
        return database.query(
                row -> new Entry(row.getString(1), TableDefinition.from(Row.readJson(row, 2))),
                "SELECT owner, definition_json FROM projected_tables ORDER BY rowid");
    }

    /** Whether the owner's tables were made from the definitions that it has now. */
    public static boolean isCurrent(Database database, Projector projector) {
        return tablesOf(database, projector.owner()).equals(projector.tables());
    }

    static List<TableDefinition> tablesOf(Database database, String owner) {
        return entries(database).stream()
                .filter(entry -> entry.owner().equals(owner))
                .map(Entry::table)
                .toList();
    }

    static void create(Database database, Projector projector) {
        for (TableDefinition table : projector.tables()) {
            table.create(database, "main");
            database.update(
                    "INSERT INTO projected_tables VALUES (?, ?, ?)",
                    table.name(),
                    projector.owner(),
                    Json.write(table.toJson()));
        }
    }

    static void drop(Database database, String owner) {
        tablesOf(database, owner)
                .forEach(table -> database.execute("DROP TABLE IF EXISTS main." + quote(table.name())));
        database.update("DELETE FROM projected_tables WHERE owner = ?", owner);
    }
}
