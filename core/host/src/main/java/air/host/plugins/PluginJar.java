package air.host.plugins;

import air.host.manifests.Manifest;
import air.host.project.Disk;
import java.nio.file.Path;
import java.util.List;

/**
 * A plugin's jar, with its checked manifest and its private copy.
 *
 * @param original where it was found, which may be replaced at any time
 * @param copy the folder that holds {@code plugin.jar} and the libraries that it bundles
 */
public record PluginJar(Path original, Source source, Path copy, Manifest manifest) {

    /** Where a plugin comes from. */
    public enum Source {
        BUILTIN,
        HOME
    }

    public String id() {
        return manifest.id();
    }

    Path code() {
        return copy.resolve(PluginCache.JAR);
    }

    List<Path> libraries() {
        return Disk.list(copy.resolve(PluginCache.LIBRARIES));
    }
}
