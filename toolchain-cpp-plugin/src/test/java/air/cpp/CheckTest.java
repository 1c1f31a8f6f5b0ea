package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import air.spi.tools.ToolResult;
import air.spi.verification.Outcome;
import air.spi.verification.Step;
import air.testkit.TestHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void passesTheExampleAndRecordsAllThatItDid() throws Exception {
        CppProject.need("git", "ninja", "cppcheck");
        try (var project = example("ring-buffer")) {
            project.shell("git init -q; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm t");

            Report report = project.check("{}");

            assertThat(report.status()).isEqualTo("passed");
            assertThat(report.steps())
                    .containsExactly(
                            "configure PASSED: Ninja in .air/local/build/default",
                            "build PASSED: 2 files compiled",
                            "test PASSED: 3 tests passed",
                            "analyze PASSED: no findings in 2 files");
            assertThat(report.diagnostics()).isEmpty();
            assertThat(project.air.artifactText(report.result().steps().get(2).artifactId()))
                    .contains("wraps_around");
            assertThat(column(project, "tool_name", "tool_runs"))
                    .containsExactly("cpp.check", "cpp.configure", "cpp.build", "cpp.test", "cpp.analyze");
            assertThat(column(project, "kind", "evidence_refs"))
                    .containsExactly("configure_log", "build_log", "test_log", "analysis_report", "verification");
            assertThat(column(project, "exit_code", "command_runs")).hasSize(5).containsOnly("0");
            project.air
                    .events()
                    .assertInOrder(
                            "cpp.configure.completed",
                            "cpp.build.completed",
                            "cpp.test.completed",
                            "cpp.analyze.completed");
            assertThat(project.air
                            .events()
                            .single("cpp.test.completed")
                            .payload()
                            .path("passed")
                            .asInt())
                    .isEqualTo(3);
            assertThat(project.shell("git status --porcelain")).isEmpty();
            project.air.assertReplayable();

            assertThat(project.check().steps())
                    .contains("build PASSED: nothing to compile", "analyze SKIPPED: analysis is turned off");
        }
    }

    @Test
    void failsTheFailingExampleUntilItsBugIsFixed() throws Exception {
        try (var project = example("median-failing")) {
            Report report = project.check();

            assertThat(report.status()).isEqualTo("failed");
            assertThat(report.tests()).containsExactly("odd_count PASSED", "even_count FAILED");
            assertThat(report.diagnostics())
                    .containsExactly("test/median_test.cpp:28: check failed: median({4, 1, 3, 2}) is 2, not 2.5");
            assertThat(column(project, "file", "diagnostics")).containsExactly("test/median_test.cpp");

            String source = Files.readString(project.root().resolve("src/median.cpp"));
            project.file("src/median.cpp", source.replace("]) / 2;", "]) / 2.0;"));
            assertThat(project.check().status()).isEqualTo("passed");
        }
    }

    @Test
    void neverReportsNoTestsAsPassed() {
        try (var project = CppProject.in(folder).scripted("")) {
            String failure = "test FAILED: no test ran; add one, or pass --allow-no-tests";
            assertThat(project.check().steps()).contains(failure);
            assertThat(project.run("cpp.test", "{}").steps()).containsExactly(failure);

            Report allowed = project.check("{'allow_no_tests': true}");
            assertThat(allowed.status()).isEqualTo("passed");
            assertThat(allowed.steps()).contains("test SKIPPED: no test ran");
        }
    }

    @Test
    void takesOptionsFromTheConfigurationUnlessTheInputHasThem() {
        try (var project = CppProject.in(folder, host -> host.setting("cpp.test", "one"))
                .scripted("add_test(one true)\nadd_test(two true)\n")
                .file(".air/shared/config.yaml", "cpp: {analysis: false, build_dir: out}\n")) {
            project.air.refresh();
            Report configured = project.check("{}");
            assertThat(configured.tests()).containsExactly("one PASSED");
            assertThat(configured.steps()).contains("analyze SKIPPED: analysis is turned off");
            assertThat(project.root().resolve("out/CMakeCache.txt")).exists();

            Report given = project.check("{'test': 'two', 'analysis': true}");
            assertThat(given.tests()).containsExactly("two PASSED");
            assertThat(given.steps()).doesNotContain("analyze SKIPPED: analysis is turned off");
        }
    }

    @Test
    void asksBeforeBuildingOutsideTheProject() {
        Path outside = folder.resolve("outside");
        String input = "{'build_dir': '" + outside + "'}";
        try (var project = CppProject.in(folder).scripted("add_test(one true)\n")) {
            assertThat(project.call("cpp.check", input).error().message()).contains("outside the project");
        }
        try (var project = CppProject.in(folder).file(".air/shared/config.yaml", "cpp: {build_dir: ../out}\n")) {
            assertThat(project.call("cpp.build", "{}").status()).isEqualTo(ToolResult.Status.DENIED);
        }
        assertThat(outside).doesNotExist();
        try (var project = CppProject.in(folder, TestHost.Builder::consenting)) {
            assertThat(project.check(input).status()).isEqualTo("passed");
            assertThat(outside.resolve("CMakeCache.txt")).exists();
        }
    }

    @Test
    void isDeniedUnderTheReadOnlyProfile() {
        try (var project =
                CppProject.in(folder, host -> host.permissions("read-only")).scripted("")) {
            assertThat(project.call("cpp.check", "{}").status()).isEqualTo(ToolResult.Status.DENIED);
            assertThat(project.root().resolve(".air/local/build")).doesNotExist();
        }
    }

    @Test
    void saysWhatIsMissingWhenAToolIsCalledTooEarly() {
        try (var project = CppProject.in(folder)) {
            assertThat(project.call("cpp.build", "{}").error().message()).startsWith("there is no CMakeLists.txt");

            project.scripted("");
            assertThat(project.run("cpp.test", "{}").steps().get(0)).startsWith("test FAILED: nothing is built");
            assertThat(project.run("cpp.build", "{}").result().steps())
                    .extracting(Step::name, Step::status)
                    .containsExactly(tuple("configure", Outcome.PASSED), tuple("build", Outcome.PASSED));
        }
    }

    private CppProject example(String name) throws IOException {
        var project = CppProject.in(folder);
        Path example = Path.of("../docs/examples", name);
        try (Stream<Path> files = Files.walk(example)) {
            for (Path file :
                    files.filter(Files::isRegularFile).map(example::relativize).toList()) {
                if (!file.startsWith(".air")) {
                    project.file(file.toString(), Files.readString(example.resolve(file)));
                }
            }
        }
        return project;
    }

    private static List<String> column(CppProject project, String column, String table) {
        return project.air.select("SELECT " + column + " FROM " + table + " ORDER BY rowid").stream()
                .map(row -> row.path(column).asText())
                .toList();
    }
}
