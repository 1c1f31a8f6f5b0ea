package air.host.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import air.host.project.Disk;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** SQLite's own code. Left to itself, the driver unpacks it at each start, and each {@code kill -9} leaves a copy. */
public final class NativeLibrary {
    private NativeLibrary() {}

    /** Makes the driver load one lasting copy. This holds for the whole JVM, so it is for a program's entry point. */
    public static void keepIn(Path cache) {
        String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
        Path folder = cache.resolve("sqlite-" + SQLiteJDBCLoader.getVersion() + "-" + platform);
        if (!Files.isDirectory(folder)) {
            unpack(folder);
        }
        System.setProperty("org.sqlite.lib.path", folder.toString());
    }

    /** Loads it, and asks it. */
    public static String version() {
        try (Connection connection = new SQLiteConfig().createConnection("jdbc:sqlite::memory:")) {
            return connection.getMetaData().getDatabaseProductVersion();
        } catch (SQLException | LinkageError e) {
            throw new AirException(
                    ErrorKinds.ENVIRONMENT,
                    "SQLite cannot be loaded: "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private static void unpack(Path folder) {
        String name = LibraryLoaderUtil.getNativeLibName();
        String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
        Path temporary = Disk.makeFolder(Disk.temporaryFor(folder));
        try (InputStream in = requireNonNull(SQLiteJDBCLoader.class.getResourceAsStream(resource), resource)) {
            Files.copy(in, temporary.resolve(name));
            Disk.sync(temporary.resolve(name));
            Disk.publishFolder(temporary, folder);
        } catch (IOException e) {
            throw Disk.failure("write to " + folder, e);
        } finally {
            Disk.deleteTree(temporary);
        }
    }
}
