package air.distribution.release;

import air.distribution.Air;
import air.host.json.Json;
import air.host.project.Disk;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** What a release leaves for every later build to live with: its API, its names, a plugin, and a user's project and home. */
record StoredRelease(Path folder) {
    static final Path ALL = Path.of("src/test/released").toAbsolutePath();

    static final String NOTES = "notes.txt";

    private static final String VERIFIER = """
            id: prose
            version: 1.0.0
            spi: "1.0"
            description: Wants good notes.
            tools: [{name: prose.test, description: Looks for a word., command: [sh, "{{capability_dir}}/test.sh"]}]
            verifiers: [{tool: prose.test, kind: test, when_exists: [notes.txt]}]
            """;
    private static final String TEST = """
            grep -q good notes.txt || failure='<failure message="not good"/>'
            echo "<testsuite><testcase name='notes'>$failure</testcase></testsuite>" > "$AIR_JUNIT"
            [ -z "$failure" ]
            """;

    static List<StoredRelease> all() {
        return Disk.list(ALL).stream().map(StoredRelease::new).toList();
    }

    static Path builtPlugin() {
        return Disk.list(Path.of("../docs/examples/todo-plugin/target").toAbsolutePath()).stream()
                .filter(file -> file.toString().endsWith(".jar"))
                .findAny()
                .orElseThrow();
    }

    Path api() {
        return folder.resolve("api.jar");
    }

    Path plugin() {
        return folder.resolve("todo.jar");
    }

    Path vocabulary() {
        return folder.resolve("vocabulary.ndjson");
    }

    Path data() {
        return folder.resolve("data.tar.gz");
    }

    void write(Path scratch) throws IOException {
        Disk.makeFolder(folder);
        ExportedApi.writeTo(api());
        Files.copy(builtPlugin(), plugin(), StandardCopyOption.REPLACE_EXISTING);

        Air air = new Air(scratch).rooted().with("AIR_MODEL", "anthropic/scripted");
        Files.write(
                vocabulary(),
                Vocabulary.of(new Air(scratch.resolve("names")).rooted()).stream()
                        .map(Json::write)
                        .toList());
        try (ScriptedModel model = ScriptedModel.start()) {
            model.variables().forEach(air::with);
            use(air, model);
            model.assertFinished();
        }
        air.other(
                        "sh",
                        "-c",
                        "cd .. && rm -rf home/cache home/logs home/plugins && tar --owner=0 --group=0 --numeric-owner -czf \"$0\" project home",
                        data().toString())
                .expect(0);
    }

    /** Leaves every database, a plugin's table, a task, a backup, and a run that waits to make the notes better. */
    private void use(Air air, ScriptedModel model) {
        Path verifier = Disk.makeFolder(air.home().resolve("capabilities/prose"));
        Disk.replace(verifier.resolve("capability.yaml"), VERIFIER);
        Disk.replace(verifier.resolve("test.sh"), TEST);
        Disk.replace(air.project().resolve(NOTES), "bad\n// TODO: say more\n");
        Disk.replace(air.project().resolve("tasks.yaml"), "tasks: [{id: greet, title: Add a greeting}]\n");
        air.json("plugin", "install", plugin().toString());
        air.run("check").expect(1);

        model.then(edit("bad", "good")).then(Turn.text("They are good."));
        air.json("run", "Mend the notes");
        JsonNode record = air.json("memory", "list").path(0).path("id");
        air.json("memory", "add", "Notes need praise.", "--type", "debug_experience", "--evidence", record.asText());
        air.json("memory", "add", "Never throw.");
        air.json("todo", "scan", NOTES);
        air.json("task", "add", "tasks.yaml");

        model.then(edit("good", "very good"));
        air.run("run", "Improve them", "--continue", "--permissions", "careful").expect(3);
    }

    private static Turn edit(String from, String to) {
        return Turn.call("fs_read", "{\"path\": \"notes.txt\"}")
                .andCall(
                        "fs_edit",
                        "{\"path\": \"notes.txt\", \"old_string\": \"%s\", \"new_string\": \"%s\"}"
                                .formatted(from, to));
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
