package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.cli.InThisJvm;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import air.testkit.TestJar;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The slips and surprises of a first day with the command line. */
class NewcomerTest {
    private static final String HEADER = "id: own\nversion: 1.0.0\nspi: '1.0'\ndescription: For a test.\n";

    @TempDir
    private Path folder;

    private Air air;

    @BeforeEach
    void prepare() {
        air = new Air(folder).inThisJvm().rooted();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            build                         | did you mean `air cpp build`?
            tset                          | did you mean `air cpp test`?
            version                       | did you mean `air --version`?
            cpp tset                      | did you mean test?
            help cpp tset                 | did you mean test?
            plugin uninstall x            | choose from disable, enable, install
            config cp                     | did you mean cpp?
            config cpp.job                | did you mean jobs?
            check --job=2                 | did you mean --jobs?
            run fix it                    | add quotes: "fix it"
            check --sanitize=asan         | --sanitize cannot be "asan"; choose from address
            cpp build --timeout 2s        | --timeout must be a whole number, not "2s"
            session prune --older-than 2w | such as 12h or 30d
            session prune --older-than 6m | takes hours or days
            """)
    void aSlipGetsAHintThatHelps(String line, String hint) {
        write("CMakeLists.txt", "");

        assertThat(air.run(line.split(" ")).expect(2).err()).contains(hint);
    }

    @Test
    void helpIsACommandToo() {
        assertThat(air.json("help")).isEqualTo(air.json("--help"));
        assertThat(air.json("help", "tool", "run")).isEqualTo(air.json("tool", "run", "--help"));
    }

    @Test
    void theHomeMarksNoProject() {
        Path user = folder.resolve("user");
        Disk.makeFolder(user.resolve(".air/local"));
        Path repository = Disk.makeFolder(user.resolve("code/ini/.git")).getParent();

        assertThat(Project.findRoot(repository.resolve("src"), new Home(user.resolve(".air"))))
                .isEqualTo(repository);
        assertThat(runIn(repository, "config").expect(0).err()).contains("the project is " + user, "ini init");
    }

    @Test
    void aCheckNamesThePartOfTheProjectThatWouldDo() {
        Path part = write("cpp/CMakeLists.txt", "").getParent();

        assertThat(runIn(part, "check").expect(2).err()).contains("the current folder would do: run `air -C . check`");
        assertThat(runIn(Disk.makeFolder(part.resolve("src")), "check").err()).contains("`air -C .. check`");
        assertThat(air.run("check").err()).contains("`air -C cpp check`");
    }

    @Test
    void everyPathBeginsAtTheFolderOfC() {
        write("sub/none.ndjson", "");
        write("sub/input.json", "{\"path\": \"none.ndjson\"}");

        air.json("-C", "sub", "events", "ingest", "none.ndjson");
        air.json("-C", "sub", "tool", "run", "fs.read", "--input", "@input.json");
        air.json("-C", "sub", "capability", "new", "own");
        air.json("-C", "sub", "capability", "validate", "own");
        assertThat(air.run("-C", "sub", "events", "ingest", "absent").err()).contains("sub/absent: no such file");
    }

    @Test
    void anArtifactIsFoundInAnEarlierSessionUntilThatIsPruned() {
        String id = air.json("scan").path("artifact_id").asText();
        String content = air.run("artifact", "cat", id).expect(0).out();
        air.json("session", "new");

        for (String age : List.of("12h", "30d", "1")) {
            assertThat(air.json("session", "prune", "--older-than", age).path("removed"))
                    .isEmpty();
        }
        assertThat(air.run("artifact", "cat", id).expect(0).out()).isEqualTo(content);

        air.json("session", "prune", "--older-than", "0h");
        air.run("artifact", "cat", id).expect(2);
    }

    @Test
    void aJarThatCannotStartReplacesNothingAndAReplacedOneIsKept() {
        Path working = jar("working", "b.tool(\"own.run\", Object.class, r -> List.of().get(0));");
        String broken = jar("broken", "").toString();
        air.json("plugin", "install", working.toString());

        assertThat(air.run("plugin", "install", broken).expect(1).err()).contains("not installed", "leaves unbound");
        assertThat(air.home().resolve("plugins/own.jar")).hasSameBinaryContentAs(working);
        assertThat(air.run("tool", "run", "own.run").expect(1).err()).contains("(Entry.java:1)", "logs/air.log");

        JsonNode verdict =
                air.run("plugin", "validate", broken, "--json").expect(1).json();
        assertThat(verdict.has("source")).isFalse();
        assertThat(verdict.at("/mistakes/0/line").asInt()).isEqualTo(5);
        assertThat(air.json("plugin", "validate", "own").path("mistakes")).isEqualTo(Air.parse("[]"));

        Path next = jar("next", "b.tool(\"own.run\", Object.class, r -> 2);");
        assertThat(Path.of(air.json("plugin", "install", next.toString())
                        .at("/replaced/0")
                        .asText()))
                .hasSameBinaryContentAs(working);
    }

    @Test
    void settingsCanBeDiscoveredAndSecretsStayHidden() {
        Disk.replace(
                Disk.makeFolder(air.home()).resolve("config.yaml"),
                "mcp: {servers: {s: {command: [x, 'http://h/?k=hunter2'], env: {A: hunter2, B: '${B}'}},"
                        + " t: {url: 'http://u:hunter2@h/mcp?token=hunter2'}}}");

        assertThat(air.run("config", "cpp").out()).contains("`air config cpp --all`");
        assertThat(air.run("config", "--all").expect(0).out())
                .contains("cpp.jobs")
                .doesNotContain("hunter2");
        assertThat(air.json("config", "cpp.jobs", "--set", "cpp.jobs=3"))
                .singleElement()
                .satisfies(setting -> {
                    assertThat(setting.path("value").asInt()).isEqualTo(3);
                    assertThat(setting.path("description").asText()).isNotEmpty();
                });
        assertThat(air.json("config", "mcp.servers.t.url").at("/0/value").asText())
                .isEqualTo("http://[hidden]@h/mcp?[hidden]");
        assertThat(air.json("config", "mcp.servers.s.env").at("/0/value"))
                .isEqualTo(Air.parse("{\"A\": \"[hidden]\", \"B\": \"${B}\"}"));
    }

    @Test
    void whatWouldNarrowACheckWaitsForTrust() {
        write(".air/shared/config.yaml", "{verify: {ignore: ['**']}, cpp: {test: a, target: b, jobs: 3}}");

        assertThat(air.json("config").findValuesAsText("key"))
                .contains("cpp.jobs")
                .doesNotContain("verify.ignore", "cpp.test", "cpp.target");
    }

    @Test
    void aFileThatIsNotReadIsNamedWithItsPlace() {
        write(".air/config.yaml", "");
        write(".air/shared/permissions.yml", "");
        write(".air/local/config.yaml", "");

        assertThat(air.run("config").expect(0).err())
                .hasLineCount(2)
                .contains(".air/config.yaml; what", "shared/config.yaml", "shared/permissions.yaml");
    }

    @Test
    void aCapabilityInTheProjectNeedsTrustAndItsScriptsTheirFolder() {
        String own = ".air/shared/capabilities/own";
        assertThat(air.run("capability", "new", "own", "--dir", own).out())
                .contains("air trust")
                .doesNotContain("install");

        write(
                own + "/capability.yaml",
                HEADER + "tools: [{name: own.run, description: Runs., command: [sh, hello.sh]}]");
        assertThat(air.run("capability", "validate", own).expect(1).out()).contains("\"{{capability_dir}}/hello.sh\"");
    }

    private Air.Result runIn(Path current, String command) {
        return InThisJvm.run(
                current,
                new Home(air.home(), Caches.OF_THIS_JVM),
                Air.INSTALL.resolve("plugins"),
                Map.of(),
                List.of(command));
    }

    private Path write(String name, String content) {
        Path file = air.project().resolve(name);
        Disk.makeFolder(file.getParent());
        Disk.replace(file, content);
        return file;
    }

    private Path jar(String name, String bind) {
        return TestJar.named(name)
                .manifest(HEADER + "entry: own.Entry\ntools: [{name: own.run, description: Runs.}]")
                .source("package own; import air.spi.*; import java.util.*;"
                        + " public class Entry extends AirPlugin { public void bind(Bindings b) { " + bind + " } }")
                .writeInto(folder);
    }
}
