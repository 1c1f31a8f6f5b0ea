package air.host.store;

import air.host.project.Disk;
import air.host.store.Database.Durability;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;

/**
 * A kind of database, as the steps that build it. Its format version, kept in {@code user_version}, is the number of
 * steps that it has had. A released step never changes; a new format adds one.
 */
public record Format(List<Consumer<Database>> steps) {

    public int version() {
        return steps.size();
    }

    /** Makes a database that nobody else can see yet, and lets {@code fill} write to it in the same transaction. */
    public void create(Path file, Consumer<Database> fill) {
        try (Database database = Database.connect(Disk.makePrivateFile(file))) {
            database.transaction(Durability.SYNCED, () -> {
                applySteps(database, 0);
                fill.accept(database);
                return version();
            });
            database.execute("PRAGMA journal_mode = WAL");
        }
    }

    /** Opens a database, migrating an older format and refusing a newer one untouched. */
    public Database open(Path file) {
        return open(file, database -> {});
    }

    /** The same, after a look that may refuse it before anything is written. */
    public Database open(Path file, Consumer<Database> inspection) {
        Database database = Database.connect(file);
        try {
            inspection.accept(database);
            if (checkedVersion(database) < version()) {
                database.transaction(Durability.SYNCED, () -> migrate(database));
            }
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    private int migrate(Database database) {
        // Another process may have migrated while this one waited for the lock.
        int found = checkedVersion(database);
        if (found < version()) {
            backUp(database.file(), found);
            applySteps(database, found);
        }
        return version();
    }

    private void applySteps(Database database, int done) {
        steps.subList(done, version()).forEach(step -> step.accept(database));
        database.execute("PRAGMA user_version = " + version());
    }

    private int checkedVersion(Database database) {
        long found = database.number("PRAGMA user_version");
        if (found < 1) {
            throw database.damaged("it has no format version", null);
        }
        if (found > version()) {
            throw new AirException(
                    ErrorKinds.STORAGE,
                    "%s has format %d, which is newer than this Air's %d; upgrade Air to open it"
                            .formatted(database.file(), found, version()));
        }
        return (int) found;
    }

    /** Copies through a second connection while the first holds the write lock, so the copy misses nothing. */
    private static void backUp(Path file, int version) {
        Path backup = file.resolveSibling(file.getFileName() + ".format-" + version + ".backup");
        Path temporary = Disk.temporaryFor(backup);
        try (Database source = Database.connect(file)) {
            source.update("VACUUM INTO ?", Disk.makePrivateFile(temporary).toString());
            Disk.sync(temporary);
            Files.move(temporary, backup, StandardCopyOption.ATOMIC_MOVE);
            Disk.sync(file.resolveSibling("."));
        } catch (IOException e) {
            throw Disk.failure("back up " + file, e);
        } finally {
            Disk.deleteTree(temporary);
        }
    }
}
