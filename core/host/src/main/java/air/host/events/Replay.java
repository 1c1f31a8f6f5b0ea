package air.host.events;

import static air.host.store.TableDefinition.quote;

import air.host.store.Database;
import air.host.store.ProjectedTables;
import air.host.store.Rejection;
import air.host.store.TableDefinition;
import air.spi.events.Event;
import java.util.ArrayList;
import java.util.List;

/**
 * Projects the whole log into scratch tables, inside the caller's transaction. They are SQLite's temporary tables,
 * which hide the real ones of the same name, so projections run unchanged.
 */
public final class Replay {

    private static final int MOST_REPORTED = 20;

    private final Database database;
    private final List<Projector> projectors;
    private final List<String> failures = new ArrayList<>();
    private long staleEvents;
    private long firstStaleSeq;

    private Replay(Database database, List<Projector> projectors) {
        this.database = database;
        this.projectors = projectors;
    }

    /** Replays through projectors that are all started, core's first. */
    public static Replay run(Database database, List<Projector> projectors) {
        var replay = new Replay(database, projectors);
        replay.definitions().forEach(table -> table.create(database, "temp"));
        var tables = new ProjectedTables(database, replay.definitions());
        database.visit(
                row -> {
                    Event event = EventRows.read(row);
                    replay.checkQueryColumns(event, QueryColumns.read(row));
                    return replay.apply(event, tables);
                },
                QueryColumns.LOG);
        return replay;
    }

    /** The stored events that their projection refused this time. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    /** How the real tables differ from the replayed ones. */
    public List<String> differences() {
        var differences = new ArrayList<String>();
        if (staleEvents > 0) {
            differences.add("events: %d %s wrong query columns, such as event %d"
                    .formatted(staleEvents, staleEvents == 1 ? "row has" : "rows have", firstStaleSeq));
        }
        for (Projector projector : projectors) {
            List<TableDefinition> stored = TableCatalog.tablesOf(database, projector.owner());
            for (TableDefinition table : projector.tables()) {
                if (stored.contains(table) && existsInMain(table)) {
                    compare(table, "temp", "main", "missing or changed", differences);
                    compare(table, "main", "temp", "not accounted for by the log", differences);
                } else if (stored.contains(table) || database.exists("SELECT 1 FROM temp." + quote(table.name()))) {
                    differences.add(table.name() + ": the table is missing or has an outdated shape");
                }
            }
        }
        return differences;
    }

    /** Puts the replayed tables in place of the real ones, keeping what only ephemeral events could give. */
    void replaceTables() {
        if (staleEvents > 0) {
            QueryColumns.repair(database);
        }
        for (Projector projector : projectors) {
            TableCatalog.tablesOf(database, projector.owner()).stream()
                    .filter(this::existsInMain)
                    .forEach(this::keepLiveColumns);
            TableCatalog.drop(database, projector.owner());
            TableCatalog.create(database, projector);
        }
        for (TableDefinition table : definitions()) {
            database.execute("INSERT INTO main.%1$s SELECT * FROM temp.%1$s ORDER BY rowid; DROP TABLE temp.%1$s"
                    .formatted(quote(table.name())));
        }
    }

    private void checkQueryColumns(Event event, QueryColumns stored) {
        if (!stored.equals(QueryColumns.of(event))) {
            firstStaleSeq = staleEvents == 0 ? event.seq() : firstStaleSeq;
            staleEvents++;
        }
    }

    private boolean apply(Event event, ProjectedTables tables) {
        try {
            for (Projector projector : projectors) {
                if (projector.projects(event.type())) {
                    projector.plan(event).apply(event, tables);
                }
            }
        } catch (Rejection e) {
            failures.add("event %d (%s) cannot be replayed: %s".formatted(event.seq(), event.type(), e.getMessage()));
        }
        return failures.size() < MOST_REPORTED;
    }

    private void compare(TableDefinition table, String left, String right, String meaning, List<String> differences) {
        String name = quote(table.name());
        List<String> same = table.columns().stream()
                .filter(column -> !column.live())
                .map(column -> "a.%1$s IS b.%1$s".formatted(quote(column.name())))
                .toList();
        // A changed row is reported once, as a row of the replay that the real table lacks.
        String match = left.equals("temp") ? String.join(" AND ", same) : "TRUE";
        String rows = "FROM %s.%s a WHERE NOT EXISTS (SELECT 1 FROM %s.%s b WHERE b.id = a.id AND %s)"
                .formatted(left, name, right, name, match);
        List<String> examples = database.query(row -> row.getString(1), "SELECT a.id " + rows + " LIMIT 3");
        if (!examples.isEmpty()) {
            long count = database.number("SELECT count(*) " + rows);
            differences.add("%s: %d %s %s, such as %s"
                    .formatted(
                            table.name(),
                            count,
                            count == 1 ? "row is" : "rows are",
                            meaning,
                            String.join(", ", examples)));
        }
    }

    private void keepLiveColumns(TableDefinition stored) {
        for (TableDefinition table : definitions()) {
            for (TableDefinition.Column column : table.columns()) {
                if (column.live()
                        && table.name().equals(stored.name())
                        && stored.columns().contains(column)) {
                    database.execute("UPDATE temp.%1$s AS a SET %2$s = (SELECT %2$s FROM main.%1$s b WHERE b.id = a.id)"
                            .formatted(quote(table.name()), quote(column.name())));
                }
            }
        }
    }

    private boolean existsInMain(TableDefinition table) {
        return database.hasTable(table.name());
    }

    private List<TableDefinition> definitions() {
        return projectors.stream()
                .flatMap(projector -> projector.tables().stream())
                .toList();
    }
}
