package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.scaffold.PluginProject;
import air.cli.terminal.Line;
import air.host.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The subcommands of {@code air plugin} for those who write one.
 *
 * @param builtIns the distribution's folder of plugins, beside which its Maven repository stands
 */
@Command
public record PluginAuthoring(Context context, Path builtIns) {

    public CommandLine addTo(Object pluginCommand) {
        var parent = new CommandLine(pluginCommand);
        new CommandLine(this).getSubcommands().forEach(parent::addSubcommand);
        return parent;
    }

    @Command(name = "new", description = "Make a Maven project for a plugin in Java.")
    Exit create(
            @Parameters(paramLabel = "ID", description = "Its id: a-z, 0-9 and hyphens, beginning with a letter.")
                    String id,
            @Option(names = "--dir", paramLabel = "D", description = "The folder to make; by default ./ID.") @Nullable
                    Path dir) {
        String typed = dir == null ? id : dir.toString();
        var project = PluginProject.of(id, context.catalog().reservedNames(), repository());
        Path folder = context.pathInProject(typed);
        List<String> files = project.writeInto(folder);
        context.console()
                .result(
                        Json.object()
                                .put("id", id)
                                .put("path", folder.toString())
                                .set("files", Json.array(files)),
                        nextSteps(id, folder));
        return Exit.DONE;
    }

    @Command(name = "repo", description = "Print the place of the Maven repository with the SPI and the test kit.")
    Exit repo() {
        String path = repository().toString();
        context.console().result(Json.object().put("path", path), List.of(Line.of(path)));
        return Exit.DONE;
    }

    private Path repository() {
        return builtIns.resolveSibling("repository");
    }

    private static List<Line> nextSteps(String id, Path folder) {
        return Stream.of(
                        "Made the plugin " + id + ". To build and try it:",
                        "",
                        "  cd " + forShell(folder.toString()),
                        "  mvn package",
                        "  air plugin install target/" + id + ".jar",
                        "  air tool run " + id + ".hello --input '{\"name\": \"world\"}'",
                        "  air " + id + " list")
                .map(Line::of)
                .toList();
    }

    private static String forShell(String word) {
        return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
