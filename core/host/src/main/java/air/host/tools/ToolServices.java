package air.host.tools;

import air.host.approvals.Gate;
import air.host.configuration.Configuration;
import air.host.permissions.PermissionEngine;
import air.host.plugins.Catalog;
import air.host.plugins.PluginRuntime;
import air.host.processes.ProcessService;
import air.host.project.Project;
import air.host.trust.Trust;
import air.host.verification.TreeReader;
import air.spi.health.Probes;
import java.time.Clock;
import java.util.function.Consumer;

/** What running a plugin's handlers takes. Some of it is replaced by a refresh, so ask for it anew each time. */
public interface ToolServices {

    Project project();

    Clock clock();

    Trust trust();

    Catalog catalog();

    PluginRuntime plugins();

    Configuration configuration();

    ProcessService processes();

    PermissionEngine permissions();

    Gate gate();

    TreeReader trees();

    Consumer<String> notices();

    Probes probes(Call call);

    /** See {@link air.spi.capabilities.Installation#refresh}. */
    boolean refresh();
}
