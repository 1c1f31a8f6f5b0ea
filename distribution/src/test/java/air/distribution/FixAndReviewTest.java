package air.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import air.host.json.Json;
import air.host.project.Disk;
import air.host.verification.Digest;
import air.testkit.ModelRequest;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code air cpp fix} and {@code air cpp review}, with the real tools and a scripted model. */
@Execution(ExecutionMode.CONCURRENT)
class FixAndReviewTest {
    private static final String SOURCE = "src/median.cpp";

    private final ScriptedModel model = ScriptedModel.start();
    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder)
                .inThisJvm()
                .rooted()
                .with("AIR_MODEL", "anthropic/scripted")
                .with("AIR_CONFIG_AGENT_MAX_ROUNDS", "0");
        model.variables().forEach(air::with);
        air.needs("cmake", "c++", "git");
    }

    @AfterEach
    void stop() {
        try (model) {
            model.assertFinished();
        }
    }

    @Test
    void fixRepairsTheFailingExampleAndLinksTheEvidence() {
        air.other("cp", "-R", Air.INSTALL.resolve("docs/examples/median-failing") + "/.", ".")
                .expect(0);
        model.then(Turn.text("It is fixed."));
        assertThat(air.run("cpp", "fix", "--no-analysis", "--build-dir", "out")
                        .expect(1)
                        .err())
                .contains("the verification failed");

        model.then(Turn.call("fs_read", "{\"path\": \"" + SOURCE + "\"}"))
                .then(Turn.call(
                        "fs_edit",
                        "{\"path\": \"" + SOURCE + "\", \"old_string\": \"]) / 2;\", \"new_string\": \"]) / 2.0;\"}"))
                .then(Turn.text("The division dropped the fraction."));
        JsonNode fixed = air.json("cpp", "fix", "--no-analysis", "--build-dir", "out", "--test", "even");

        ModelRequest first = model.requests().get(1);
        assertThat(first.system()).startsWith("You are the debugger");
        assertThat(first.toolNames()).contains("cpp_debug").doesNotContain("network_request", "cpp_repair");
        assertThat(first.last().text())
                .contains(
                        "median({4, 1, 3, 2}) is 2, not 2.5",
                        fixed.at("/output/before/evidence_ref_id").asText());
        assertThat(Json.texts(fixed.path("changed_files"))).containsExactly(SOURCE);
        assertThat(fixed.at("/output/before/claim").asText()).contains("failed", "0 of 1 tests passed");
        assertThat(fixed.at("/output/after/0/claim").asText()).isEqualTo("cpp.check passed; 2 of 2 tests passed");
        assertThat(air.json("events", "list", "--type", "cpp.fix.completed").path("payload"))
                .isEqualTo(fixed.path("output"));
        assertThat(air.project().resolve(".air/local/build/default")).doesNotExist();

        assertThat(air.run("cpp", "fix", "--no-analysis").expect(0).out()).contains("There is nothing to fix.");
    }

    @Test
    void aTemplateErrorReachesTheModelAsAShortDigestThatPointsAtTheCall() {
        write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\nadd_executable(app main.cpp)\n");
        write("main.cpp", """
                #include <algorithm>
                #include <vector>
                struct Point { int x, y; };
                int main() {
                  std::vector<Point> points(2);
                  std::sort(points.begin(), points.end());
                }
                """);
        model.then(Turn.call("cpp_check", "{}")).then(Turn.text("It needs operator<."));

        air.run("run", "Why does it fail?").expect(1);

        String digest = model.requests().get(1).results().get(0).text();
        assertThat(digest)
                .containsOnlyOnce(": error: ")
                .containsPattern("(?m)^main\\.cpp:6:\\d+: error: no match for 'operator<'");
        assertThat(digest.getBytes(UTF_8).length).as(digest).isLessThan(1500);
        Path log = Path.of(digest.substring(digest.lastIndexOf("log: ") + "log: ".length()));
        assertThat(log).content(UTF_8).hasSizeGreaterThan(8000);
    }

    @Test
    void reviewShowsTheChangeWithItsAnalysisAndReturnsPlacedFindings() {
        air.needs("cppcheck");
        write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\nadd_library(a a.cpp)\n");
        write("a.cpp", "int old() { int a[2] = {}; return a[2]; }\n");
        air.other(
                        "sh",
                        "-ec",
                        "git init -qb main; git add .; git -c user.name=a -c user.email=a@localhost commit -qm first")
                .expect(0);
        assertThat(air.run("cpp", "review").expect(0).out()).isEqualTo("There is no change to review.\n");
        assertThat(air.run("cpp", "review", "--", "--all").expect(2).err()).contains("--all is no branch");

        write("a.cpp", "int old() { int a[2] = {}; return a[2]; }\nint fresh() { int b[3] = {}; return b[3]; }\n");
        air.other(
                        "sh",
                        "-ec",
                        "git checkout -qb topic; git -c user.name=a -c user.email=a@localhost commit -qam second")
                .expect(0);
        write("né w.h", "int fresh();\n");
        write(".env", "TOKEN=hidden\n");
        model.then(Turn.call("shell_run", "{\"command\": \"touch made\"}")).then(Turn.text("""
                I found two faults.
                1. **a.cpp:2**: error: reads past the end of b
                - `né w.h:1` - no include guard
                a.cpp:70: warning: imagined"""));

        JsonNode review = air.json("cpp", "review", "main", "--yes");

        assertThat(model.requests().get(0).last().text())
                .contains("    2 +int fresh() {", "=== né w.h (new file)\n    1 +int fresh();", "a.cpp:2: Array 'b[3]'")
                .doesNotContain("Array 'a[2]'", "hidden");
        assertThat(air.project().resolve("made")).doesNotExist();
        assertThat(review.at("/output/findings")
                        .valueStream()
                        .map(found ->
                                Digest.place(found) + found.path("severity").asText() + ": "
                                        + found.path("message").asText()))
                .containsExactly("a.cpp:2: error: reads past the end of b", "né w.h:1: warning: no include guard");
        assertThat(Json.texts(review.at("/output/unplaced"))).containsExactly("a.cpp:70: warning: imagined");
    }

    private void write(String name, String content) {
        Disk.replace(air.project().resolve(name), content);
    }
}
