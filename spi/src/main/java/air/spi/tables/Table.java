package air.spi.tables;

import java.util.Optional;

/**
 * A table, as a projection sees it. Each row has a text key named {@code id}. A record stands for a row or a part of
 * one: its components, in snake case, name the columns, and a null component is SQL's {@code NULL}.
 *
 * <p>A method that throws rejects the event, unless the projection catches it. A value in a column that the manifest
 * lists under {@code references} must be the key of an existing row.
 */
public interface Table {

    /** Adds a row, and throws if its key is taken. */
    void insert(Record row);

    /** Sets the given columns of a row, and throws if there is none with that key. */
    void update(String id, Record changes);

    /** Removes a row, and throws if there is none with that key. */
    void delete(String id);

    /** Reads a row, and throws if there is none with that key. */
    <R> R get(String id, Class<R> type);

    /** Reads a row that may be absent. */
    <R> Optional<R> find(String id, Class<R> type);
}
