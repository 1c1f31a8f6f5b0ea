package air.host.manifests;

import static java.util.stream.Collectors.joining;

import air.host.json.JsonSchema;
import air.host.json.Violation;
import air.host.project.Disk;
import air.spi.Mistake;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file of settings or rules, whose mistakes are told as a manifest's are.
 *
 * @param content the file itself, or its trusted copy
 */
public record SettingsFile(Path name, Path content) {

    /** Says where each violation stands, of those that were found in the part at a JSON pointer. */
    public AirException refusal(String pointer, JsonSchema schema, List<Violation> violations) {
        try (InputStream in = Files.newInputStream(content)) {
            var source = new SourceFile(name.toString(), in);
            source.root().ifPresent(root -> new Shape(schema).reportAll(root.at(pointer), violations));
            return new AirException(
                    ErrorKinds.CONFIGURATION,
                    source.mistakes().stream().map(Mistake::toString).collect(joining("\n")));
        } catch (IOException e) {
            return Disk.failure("read " + name, e);
        }
    }
}
