package air.spi;

import air.spi.capabilities.Installation;
import air.spi.tables.Databases;
import air.spi.tables.Tables;
import air.spi.tools.Ownership;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/** Where a handler runs, and what it can look at without any effect. */
public interface Surroundings {
    /** The folder that holds {@code .air/}. */
    Path projectRoot();

    /** The user's own Air folder, {@code AIR_HOME}. It may not exist yet. */
    Path home();

    /** The tree to work on: the project root, or a worker's own copy of it. Resolve relative paths against this. */
    Path workingRoot();

    /**
     * The session that records this request. For a command it is opened, or made, when it is first needed: here, or by a service
     * that reads or records something.
     */
    String sessionId();

    /** The task that this work is for, if it is for one. */
    Optional<String> taskId();

    /** The agent whose work this is, if it is a worker's. */
    Optional<String> agentId();

    /** This plugin's section of the configuration, checked against its {@code config_schema}, with its defaults. */
    <T> T config(Class<T> type);

    /** The host's clock, which tests may replace. */
    Clock clock();

    /** The permission profile that the user chose for this work, if it is not the one that their files set. */
    Optional<String> chosenProfile();

    /** A variable of the user's environment, unless it is unset or empty. */
    Optional<String> variable(String name);

    /**
     * Reads a file of YAML or JSON, of at most 1 MiB.
     *
     * @throws MalformedDocumentException if it is neither
     * @throws air.spi.errors.AirException if it is missing or too large
     */
    Document readDocument(Path file);

    /** As {@link #readDocument(Path)}, with another limit. */
    Document readDocument(Path file, int mebibytes);

    /** As {@link #readDocument(Path)}, for text that was taken from the start of a file, such as its front matter. */
    Document readDocument(Path file, String text);

    /** Finds a program on the {@code PATH} that programs are run with. */
    Optional<Path> findProgram(String name);

    /** What is installed, and what other manifests contribute. */
    Installation installation();

    /** Reads the session's tables. */
    Tables tables();

    /** This plugin's databases. While preparing, only read those that exist. */
    Databases databases();

    /** Converts this plugin's records to and from JSON. */
    JsonBinding json();

    /** Whose records in the project may be acted on. */
    Ownership ownership();

    /**
     * Whether a file may be opened for reading with the permissions given so far. Ask this before opening a file that
     * permission was not decided on: any file while preparing, and those found under a folder. It is false for
     * credentials, for what rules or the task's scope withhold, and for Air's databases and locks, which lose data if
     * this process so much as opens and closes them. A reconciler, whose work was permitted before, is only kept from the last of these.
     */
    boolean mayRead(Path file);
}
