package air.distribution;

import air.host.project.Disk;
import java.nio.file.Path;

/** Makes the folders of small capabilities. */
final class Authored {
    private Authored() {}

    static String header(String id) {
        return "id: %s\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n".formatted(id);
    }

    static Path capability(Path parent, String id, String declarations) {
        Path folder = Disk.makeFolder(parent.resolve(id));
        Disk.replace(folder.resolve("capability.yaml"), header(id) + declarations);
        return folder;
    }

    /** The declarations of a verifier {@code ID.lint} that passes. */
    static String passing(String id, String glob) {
        return """
                tools: [{name: %s.lint, description: Passes., command: ['true']}]
                verifiers: [{tool: %s.lint, kind: lint, when_exists: ['%s']}]
                """.formatted(id, id, glob);
    }
}
