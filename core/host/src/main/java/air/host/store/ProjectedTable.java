package air.host.store;

import static air.host.store.TableDefinition.quote;
import static java.util.stream.Collectors.joining;

import air.host.json.Violation;
import air.host.store.Rejection.Code;
import air.host.store.TableDefinition.Column;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one table and holds its references, in place of foreign keys. A broken rule is a {@link Rejection}. */
public final class ProjectedTable {

    private static final int MOST_KNOWN_KEYS = 4096;

    private final ProjectedTables siblings;
    private final Database database;
    private final TableDefinition definition;
    private final String quotedName;
    private final String existsSql;
    private final String findSql;
    private final Map<Shape, Write> writes = new HashMap<>();

    /** Keys seen in this transaction. Most references are to a row that was just written, and need no query. */
    private final Set<String> knownKeys = new HashSet<>();

    ProjectedTable(ProjectedTables siblings, TableDefinition definition) {
        this.siblings = siblings;
        this.database = siblings.database();
        this.definition = definition;
        this.quotedName = quote(definition.name());
        this.findSql = "SELECT " + definition.replayedColumns() + " FROM " + quotedName + " WHERE id = ?";
        this.existsSql = "SELECT 1 FROM " + quotedName + " WHERE id = ?";
    }

    public boolean has(String id) {
        if (knownKeys.contains(id)) {
            return true;
        }
        boolean found = database.exists(existsSql, id);
        if (found) {
            remember(id);
        }
        return found;
    }

    /** Reads a row without its live columns, on which no projection may depend. */
    public Optional<ObjectNode> find(String id) {
        return database.first(Row::read, findSql, id);
    }

    public List<String> columnNames() {
        return definition.columns().stream().map(TableDefinition.Column::name).toList();
    }

    /** Reads a row that must exist. */
    public ObjectNode get(String id) {
        return find(id).orElseThrow(() -> missing(id));
    }

    /** The keys of the rows that have a value in a column, the oldest first. */
    public List<String> keysWhere(String column, String value) {
        String sql = "SELECT id FROM " + quotedName + " WHERE " + quote(column) + " = ? ORDER BY rowid";
        return database.query(row -> row.getString(1), sql, value);
    }

    public void insert(String id, Row row) {
        if (write(id, row, null) == 0) {
            throw Rejection.ofKey(
                    Code.DUPLICATE_ROW,
                    RowKey.ofTable(definition.name(), id),
                    definition.name() + " already has " + show(id));
        }
        remember(id);
    }

    public void update(String id, Row changes) {
        if (!updateIf(id, "TRUE", changes)) {
            throw missing(id);
        }
    }

    /** Updates a row that must exist, if it meets an SQL condition, and says whether it did. */
    public boolean updateIf(String id, String condition, Row changes) {
        if (write(id, changes, condition) > 0) {
            return true;
        }
        if (!has(id)) {
            throw missing(id);
        }
        return false;
    }

    public void delete(String id) {
        for (ProjectedTable other : siblings.all()) {
            other.refuseReferencesTo(definition.name(), id);
        }
        knownKeys.remove(id);
        if (database.update("DELETE FROM " + quotedName + " WHERE id = ?", id) == 0) {
            throw missing(id);
        }
    }

    void forgetKeys() {
        knownKeys.clear();
    }

    private void remember(String id) {
        if (knownKeys.size() == MOST_KNOWN_KEYS) {
            knownKeys.clear();
        }
        knownKeys.add(id);
    }

    private int write(String id, Row row, @Nullable String updateCondition) {
        var columns = new ArrayList<String>();
        var parameters = new ArrayList<@Nullable Object>();
        row.forEach((column, value) -> {
            if (value != null || updateCondition != null) {
                columns.add(column);
                parameters.add(value);
            }
        });
        parameters.add(id);
        Write write = writes.computeIfAbsent(new Shape(columns, updateCondition), this::plan);
        for (Column column : write.referring()) {
            Object key = row.get(column.name());
            String parent = column.references();
            if (key != null && parent != null && !siblings.get(parent).has(key.toString())) {
                throw Rejection.ofKey(
                        Code.BROKEN_REFERENCE,
                        new RowKey(column.name(), key.toString()),
                        "%s.%s refers to %s, which is not in %s"
                                .formatted(definition.name(), column.name(), show(key.toString()), parent));
            }
        }
        return database.update(write.sql(), parameters.toArray());
    }

    private Write plan(Shape shape) {
        List<Column> columns = shape.columns().stream().map(this::column).toList();
        String sql;
        if (shape.updateCondition() == null) {
            String names =
                    columns.stream().map(column -> quote(column.name()) + ", ").collect(joining());
            String marks = String.join(", ", Collections.nCopies(columns.size() + 1, "?"));
            sql = "INSERT OR IGNORE INTO %s (%sid) VALUES (%s)".formatted(quotedName, names, marks);
        } else {
            String settings = columns.isEmpty()
                    ? "id = id"
                    : columns.stream()
                            .map(column -> quote(column.name()) + " = ?")
                            .collect(joining(", "));
            sql = "UPDATE %s SET %s WHERE id = ? AND %s".formatted(quotedName, settings, shape.updateCondition());
        }
        return new Write(
                sql,
                columns.stream().filter(column -> column.references() != null).toList());
    }

    private Column column(String name) {
        return definition.columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(definition.name() + " has no column " + name));
    }

    private void refuseReferencesTo(String parent, String id) {
        for (Column column : definition.columns()) {
            List<String> children = parent.equals(column.references()) ? keysWhere(column.name(), id) : List.of();
            if (!children.isEmpty()) {
                throw Rejection.ofKey(
                        Code.BROKEN_REFERENCE,
                        RowKey.ofTable(parent, id),
                        "%s cannot leave %s while %s in %s refers to it"
                                .formatted(show(id), parent, show(children.get(0)), definition.name()));
            }
        }
    }

    private Rejection missing(String id) {
        return Rejection.ofKey(
                Code.MISSING_ROW, RowKey.ofTable(definition.name(), id), definition.name() + " has no " + show(id));
    }

    private static String show(String id) {
        return '"' + Violation.abbreviate(id) + '"';
    }

    private record Shape(List<String> columns, @Nullable String updateCondition) {}

    private record Write(String sql, List<Column> referring) {}
}
