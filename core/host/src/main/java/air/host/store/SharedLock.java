package air.host.store;

import air.spi.tools.Cancellation;
import air.spi.tools.Lock;
import java.nio.file.Path;

/**
 * A lock between processes and between the hosts of one JVM. It is a transaction on an empty database, because SQLite
 * keeps the account of a process's file locks that Java does not.
 */
public final class SharedLock implements Lock {
    private final Database database;

    private SharedLock(Database database) {
        this.database = database;
    }

    public static SharedLock acquire(Path file, Cancellation cancellation) {
        Database database = Database.create(file);
        try {
            database.execute("PRAGMA busy_timeout = 50");
            while (!database.tryBegin()) {
                cancellation.throwIfCancelled();
            }
            return new SharedLock(database);
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
