package air.spi.tables;

import java.util.List;

/** Reads the session's committed tables, core's and plugins' alike. */
public interface Tables {

    /**
     * Runs one SQLite {@code SELECT} on a connection that cannot write. Columns whose names end in {@code _json} are
     * parsed.
     *
     * @param type the record for a row, whose components match the column names. A primitive one that matches none is
     *     refused. For one column without NULLs, it may be that of the value, such as {@code Integer} or {@code String}
     * @param parameters strings and numbers for the statement's {@code ?} marks
     */
    <R> List<R> select(Class<R> type, String sql, Object... parameters);
}
