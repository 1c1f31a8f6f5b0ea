package air.host.tools;

import air.host.approvals.Gate;
import air.host.manifests.Manifest;
import air.host.permissions.PermissionEngine;
import air.host.plugins.Catalog;
import air.host.plugins.PluginRuntime;
import air.host.plugins.StartedPlugin;
import air.host.processes.ProcessService;
import air.host.project.Configuration;
import air.host.verification.TreeReader;

/** What running a plugin's handlers takes. */
public record ToolServices(
        Catalog catalog,
        PluginRuntime plugins,
        Configuration configuration,
        ProcessService processes,
        PermissionEngine permissions,
        Gate gate,
        TreeReader trees) {

    <T> T configOf(StartedPlugin plugin, Class<T> type) {
        Manifest manifest = plugin.manifest();
        return plugin.json().read(configuration.section(manifest.id(), manifest.configSchema()), type);
    }
}
