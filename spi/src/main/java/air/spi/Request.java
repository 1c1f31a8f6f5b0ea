package air.spi;

import air.spi.artifacts.Artifacts;
import air.spi.capabilities.Capability;
import air.spi.events.Events;
import air.spi.evidence.Findings;
import air.spi.processes.Processes;
import air.spi.tables.Tables;
import air.spi.tools.Cancellation;
import air.spi.tools.Tools;
import java.nio.file.Path;
import java.time.Clock;

/**
 * Where a handler runs, and the host's services. A request is valid until its handler returns. What is done through it
 * is recorded in its session, attributed to its tool run, and cancelled with it.
 */
public interface Request {

    /** The folder that holds {@code .air/}. */
    Path projectRoot();

    /** The tree to work on: the project root, or a worker's own copy of it. Resolve relative paths against this. */
    Path workingRoot();

    /** The session that records this request. */
    String sessionId();

    /** The manifest of the plugin that handles this request. */
    Capability capability();

    /** This plugin's section of the configuration, checked against its {@code config_schema}; empty if unset. */
    <T> T config(Class<T> type);

    /** A folder in the project, ignored by git, that belongs to this plugin alone. It is made on first use. */
    Path dataFolder();

    /** The host's clock, which tests may replace. */
    Clock clock();

    /** Says when the caller no longer wants the result. */
    Cancellation cancellation();

    /** Emits and reads the session's events. */
    Events events();

    /** Reads the session's tables. */
    Tables tables();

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
}
