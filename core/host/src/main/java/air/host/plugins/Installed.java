package air.host.plugins;

import air.host.manifests.Manifest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A jar that was found, and whether it can be used.
 *
 * @param manifest null if it cannot be read
 * @param problem null if it is available
 */
public record Installed(
        Path file,
        PluginJar.Source source,
        @Nullable Manifest manifest,
        @Nullable String problem) {

    public String id() {
        return manifest != null
                ? manifest.id()
                : String.valueOf(file.getFileName()).replaceFirst("\\.jar$", "");
    }
}
