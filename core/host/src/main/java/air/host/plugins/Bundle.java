package air.host.plugins;

import air.host.manifests.Manifest;
import air.host.project.Disk;
import air.spi.capabilities.InstalledCapability.Source;
import java.nio.file.Path;
import java.util.List;

/**
 * A plugin's jar or a capability's folder, with its checked manifest.
 *
 * @param place the folder that it is used from: a jar's unpacked copy, or the capability's own or trusted folder
 * @param stamp changes whenever its manifest or its code may have
 */
public record Bundle(Path original, Source source, Path place, boolean isJar, String stamp, Manifest manifest) {

    public String id() {
        return manifest.id();
    }

    /** The files beside the manifest. A jar's are unpacked only if it has command tools or contributions. */
    public Path files() {
        return isJar ? place.resolve(Unpacking.FILES) : place;
    }

    Path code() {
        return place.resolve(Unpacking.JAR);
    }

    List<Path> libraries() {
        return Disk.list(place.resolve(Unpacking.LIBRARIES));
    }
}
