package air.cli;

import air.cli.context.Surroundings;
import air.cli.terminal.Console;
import air.cli.terminal.Terminals;
import air.host.project.Disk;
import air.host.project.Home;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Does the usual kinds of work in an empty folder, so that the JVM can archive the classes that they load. */
final class Training {

    private static final String CHAIN = """
            id: training
            steps:
              - {id: write, handler: tools, tool: fs.write, input: {path: a.txt, content: a}}
              - {id: read, handler: tools, tool: fs.read, input: {path: a.txt}}
              - {id: edit, handler: tools, tool: fs.edit, input: {path: a.txt, old_string: a, new_string: b}}
              - {id: find, handler: tools, tool: fs.grep, input: {pattern: b}}
              - {id: shell, handler: tools, tool: shell.run, input: {command: "echo a | cat"}, print: "{{shell.stdout}}"}
            """;

    /** It needs no compiler, so it is configured in a moment. */
    private static final String CMAKE = """
            cmake_minimum_required(VERSION 3.20)
            project(training NONE)
            enable_testing()
            add_test(NAME passes COMMAND true)
            """;

    /** Some of these end in a refusal, which is as good. None of them reaches a model. */
    private static final List<String> COMMANDS = List.of(
            "--help",
            "init",
            "chain run training.yaml",
            "run hello --model openai/none",
            "check --no-analysis",
            "check --no-analysis",
            "events emit session.archived --payload {}",
            "events list --json",
            "approvals",
            "session list");

    private Training() {}

    static void run(Path builtIns, Path folder, String path) {
        Path project = Disk.makeFolder(folder.resolve("project"));
        Disk.makeFolder(project.resolve(".air/shared"));
        Disk.replace(project.resolve("training.yaml"), CHAIN);
        Disk.replace(project.resolve("CMakeLists.txt"), CMAKE);
        Map<String, String> environment = Map.of("PATH", path, "HOME", folder.toString());
        for (String command : COMMANDS) {
            var console = new Console(
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    OutputStream.nullOutputStream(),
                    Terminals.of("", environment));
            new Cli(new Surroundings(
                            project, new Home(folder.resolve("home")), builtIns, environment, console, () -> false))
                    .run(List.of(command.split(" ")));
        }
    }
}
