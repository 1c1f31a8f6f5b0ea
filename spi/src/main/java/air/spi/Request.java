package air.spi;

import air.spi.artifacts.Artifacts;
import air.spi.capabilities.Capability;
import air.spi.events.Events;
import air.spi.evidence.Findings;
import air.spi.health.Probes;
import air.spi.processes.Processes;
import air.spi.tools.Cancellation;
import air.spi.tools.ProjectLock;
import air.spi.tools.Tools;
import java.nio.file.Path;

/**
 * Where a handler runs, and the host's services. A request is valid until its handler returns. What is done through it
 * is recorded in its session, attributed to its tool run, and cancelled with it.
 */
public interface Request extends Surroundings {

    /** The manifest of the plugin that handles this request. */
    Capability capability();

    /** A folder in the project, ignored by git, that belongs to this plugin alone. It is made on first use. */
    Path dataFolder();

    /**
     * Waits for the lock that keeps changes to the project's files and their backups apart, across processes. It is not
     * reentrant, so call no tool while holding it.
     */
    ProjectLock lockProject();

    /** Says when the caller no longer wants the result. */
    Cancellation cancellation();

    /** Emits and reads the session's events. */
    Events events();

    /** Calls other tools, under the same permissions as any caller. */
    Tools tools();

    /** Runs programs. Only a tool that declares {@code execute} may. */
    Processes processes();

    /** Stores files with the session. */
    Artifacts artifacts();

    /** Records diagnostics and evidence. */
    Findings findings();

    /** Converts this plugin's records to and from JSON. */
    JsonBinding json();

    /** The host's checks of itself. */
    Probes probes();
}
