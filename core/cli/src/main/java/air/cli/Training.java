package air.cli;

import java.lang.reflect.Constructor;
import java.util.zip.ZipFile;
import java.util.zip.ZipEntry;
import java.util.Collections;
import java.util.ArrayList;
import java.io.IOException;
import air.host.plugins.Bundle;
import air.cli.context.Context;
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

    /** Until the JVM ends, since it archives no class that it has unloaded. */
    private static final List<Constructor<?>[]> KEPT = new ArrayList<>();

    private Training() {}

    static void run(Path builtIns, Path folder, String path) {
        Path project = Disk.makeFolder(folder.resolve("project"));
        Disk.makeFolder(project.resolve(".air/shared"));
        Disk.replace(project.resolve("training.yaml"), CHAIN);
        Disk.replace(project.resolve("CMakeLists.txt"), CMAKE);
        Map<String, String> environment = Map.of("PATH", path, "HOME", folder.toString());
        var console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Terminals.of("", environment));
        var surroundings =
                new Surroundings(project, new Home(folder.resolve("home")), builtIns, environment, console, () -> false);
        try (var context = new Context(surroundings, List.of())) {
            for (Bundle plugin : context.catalog().available()) {
                linkAll(plugin.original(), context.host().plugins().start(plugin.id()).loader());
            }
        }
        Disk.list(builtIns.resolveSibling("lib/core")).forEach(jar -> linkAll(jar, Training.class.getClassLoader()));
        COMMANDS.forEach(command -> new Cli(surroundings).run(List.of(command.split(" "))));
    }

    /**
     * No command here gets as far as a model's reply, a merge or an editor, so all of Air's own classes are linked. The
     * JVM archives no other, and takes each from the first loader that had it.
     */
    private static void linkAll(Path jar, ClassLoader loader) {
        try (var zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().matches("air/.*\\.class")) {
                    Class<?> type = loader.loadClass(entry.getName().replace(".class", "").replace('/', '.'));
                    KEPT.add(type.getDeclaredConstructors()); // This links it, and runs none of its code.
                }
            }
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException("cannot load the classes of " + jar, e);
        }
    }
}
