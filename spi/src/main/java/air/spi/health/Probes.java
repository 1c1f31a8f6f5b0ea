package air.spi.health;

import java.util.List;
import java.util.Optional;

/** The host's checks of itself. They change nothing, and work where no session can be opened. */
public interface Probes {

    /**
     * Opens a database in memory, and gives SQLite's version.
     *
     * @throws air.spi.errors.AirException if that fails
     */
    String sqliteVersion();

    /**
     * Starts a shell that does nothing, as any program is started.
     *
     * @throws air.spi.errors.AirException if that fails
     */
    void tryShell();

    /**
     * Runs the {@code check} command of a program that an available capability needs, for ten seconds at most.
     *
     * @return the start of what it printed, or nothing if the manifest has no such command
     * @throws air.spi.errors.AirException if the command fails
     */
    Optional<String> checkProgram(String capabilityId, String program);

    /**
     * Checks an available capability's configuration, holds its event schemas against those in this request's session,
     * starts its code and runs its health checks.
     */
    List<HealthIssue> checkCapability(String capabilityId);

    /** Checks the rules, core's own settings, and whether each setting belongs to something that is installed. */
    List<HealthIssue> checkConfiguration();

    /** Checks this request's session, as {@code air session verify} does. */
    List<HealthIssue> checkSession();
}
