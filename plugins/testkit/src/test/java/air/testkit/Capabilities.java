package air.testkit;

import air.host.project.Disk;
import java.nio.file.Path;

/** Makes small capabilities without code. */
final class Capabilities {
    private Capabilities() {}

    /** A host with the capability {@code own}, whose folder has the script {@code run.sh} and a name that needs quotes. */
    static TestHost.Builder host(Path folder, String declarations, String script) {
        Path source = Disk.makeFolder(folder.resolve("own & 'odd'"));
        Disk.replace(source.resolve("capability.yaml"), Plugins.header("own") + declarations);
        Disk.replace(source.resolve("run.sh"), script);
        return TestHost.in(folder).capability(source);
    }
}
