package air.host.store;

import java.sql.SQLException;

/** A row that SQLite can read, but that Air cannot have written. */
public final class DamagedRow extends SQLException {
    public DamagedRow(String symptom, Throwable cause) {
        super(symptom, cause);
    }
}
