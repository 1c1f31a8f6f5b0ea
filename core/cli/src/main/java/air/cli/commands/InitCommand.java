package air.cli.commands;

import air.cli.context.Context;
import air.cli.context.Exit;
import air.cli.terminal.Line;
import air.host.json.Json;
import air.host.project.Project;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code air init}. */
@Command(description = "Make .air/shared, for what a team keeps in version control.")
public record InitCommand(Context context) implements Callable<Exit> {
    @Override
    public Exit call() {
        Project project = context.host().project();
        boolean created = project.initialize();
        context.console()
                .result(
                        Json.object()
                                .put("project_id", project.id())
                                .put("project_root", project.root().toString())
                                .put("created", created),
                        List.of(Line.of(
                                created
                                        ? "Made " + project.shared() + ". Commit it; git ignores .air/local."
                                        : project.shared() + " is already there.")));
        return Exit.DONE;
    }
}
