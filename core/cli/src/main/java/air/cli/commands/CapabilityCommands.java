package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.scaffold.Scaffold;
import air.cli.terminal.Line;
import air.cli.terminal.Listing;
import air.host.json.Json;
import air.host.manifests.ManifestReader;
import air.host.plugins.Review;
import air.host.processes.ShellWords;
import air.host.project.Disk;
import air.spi.Mistake;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code air capability}. It runs nothing of a capability. */
@Command(description = "Make and validate capabilities, which need no Java.", synopsisSubcommandLabel = "COMMAND")
public record CapabilityCommands(Context context) {

    @Command(
            name = "new",
            description = "Make a folder with a manifest and a script to start from.",
            footer = {"", "Example: air capability new spelling"})
    Exit make(
            @Parameters(paramLabel = "ID", description = "Its id: a-z, 0-9 and hyphens, beginning with a letter.")
                    String id,
            @Option(names = "--dir", paramLabel = "D", description = "The folder to make; by default ./ID.") @Nullable
                    Path dir) {
        Scaffold scaffold = Scaffold.of("capability", id, context.catalog().reservedNames())
                .with("schema", Json.pretty(ManifestReader.schema().document()))
                .file("capability.yaml", "capability.yaml")
                .file("hello.sh", "hello.sh")
                .file("schema.template", "capability.schema.json");
        Path folder = context.file(dir == null ? Path.of(id) : dir);
        ObjectNode json = Json.object().put("id", id).put("path", folder.toString());
        json.set("files", Json.array(scaffold.writeInto(folder)));
        var lines = new ArrayList<>(List.of(Line.of("Made the capability " + id + ". To try it:"), Line.BLANK));
        firstStepFor(folder).ifPresent(step -> lines.add(Line.of("  " + step)));
        lines.add(Line.of("  air " + id + " hello world"));
        context.console().result(json, lines);
        return Exit.DONE;
    }

    @Command(
            name = "validate",
            description = "List every mistake in a manifest, and hold it against what is installed.",
            footer = {"", "Example: air capability validate .air/shared/capabilities/todo"})
    Exit validate(@Parameters(paramLabel = "PATH", description = "A folder, a manifest or a jar.") Path path) {
        List<Mistake> mistakes =
                new Review(context.host().installer(), context.file(path), path, context.console()::warn).mistakes();
        ObjectNode json = verdictOn(mistakes);
        context.console()
                .result(
                        json,
                        mistakes.isEmpty()
                                ? List.of(Line.of(path + " is valid."))
                                : mistakes.stream()
                                        .map(Mistake::toString)
                                        .map(Line::of)
                                        .toList());
        return Exit.of(mistakes.isEmpty());
    }

    @Command(
            name = "schema",
            description = "Print the JSON Schema of a manifest, for editors.",
            footer = {"", "Example: air capability schema > capability.schema.json"})
    Exit schema() {
        JsonNode schema = ManifestReader.schema().document();
        context.console().result(schema, Listing.pretty(schema));
        return Exit.DONE;
    }

    /** The JSON of a validation, a plugin's too. */
    static ObjectNode verdictOn(List<Mistake> mistakes) {
        ObjectNode json = Json.object().put("status", mistakes.isEmpty() ? "passed" : "failed");
        ArrayNode listed = json.putArray("mistakes");
        mistakes.forEach(mistake -> listed.addObject()
                .put("file", mistake.file())
                .put("line", mistake.line())
                .put("column", mistake.column())
                .put("message", mistake.message()));
        return json;
    }

    /** What makes Air use a new folder. One among the home's is in use at once. */
    private Optional<String> firstStepFor(Path folder) {
        Path place = Disk.resolveLinks(folder.resolve("../..").normalize());
        boolean isFound = Stream.of("capabilities", "plugins")
                .anyMatch(folder.resolve("..").normalize()::endsWith);
        if (isFound && place.endsWith(".air/shared")) {
            return Optional.of("air trust");
        }
        return isFound && context.host().trust().home().isAt(place)
                ? Optional.empty()
                : Optional.of(ShellWords.join(List.of("air", "plugin", "install", folder.toString())));
    }
}
