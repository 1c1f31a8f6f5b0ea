package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.cpp.cmake.CompilationDatabase;
import air.cpp.make.Makefile;
import air.spi.errors.ErrorKinds;
import air.spi.evidence.Diagnostic;
import air.spi.verification.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MakefileTest {
    @TempDir
    Path folder;

    private CppProject project;

    @BeforeEach
    void start() {
        CppProject.need("make");
        project = CppProject.in(folder).file("src/main.cpp", "int main() {}\n");
    }

    @AfterEach
    void stop() {
        project.close();
    }

    @Test
    void buildsAndTestsAndLeavesNothingOfItsOwnAmongTheSources() throws Exception {
        project.file("GNUmakefile", """
                all: app other
                app: src/main.cpp; c++ $< -o $@
                other: src/other.cpp; c++ -c $< -o $@
                check: app; ./app
                """).file("src/other.cpp", "");
        assertThat(project.check().tests()).containsExactly("make check PASSED");
        assertThat(project.shell("ls -A").lines())
                .containsExactlyInAnyOrder(".air", "GNUmakefile", "app", "other", "src");

        Report broken = project.file("src/main.cpp", "int main() { return x; }")
                .file("src/other.cpp", "int y = z;")
                .check();
        assertThat(broken.result().diagnostics())
                .extracting(Diagnostic::file)
                .containsExactly("src/main.cpp", "src/other.cpp");

        Report tested = project.run("cpp.test", "{'test': 'some'}");
        assertThat(tested.only().file()).isEqualTo("src/main.cpp");
        assertThat(tested.result().notes()).first().asString().contains("--test was set aside");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            test: ; true                                             | make test PASSED
            include rules.mk                                         | make test PASSED
            check: ; false                                           | make check FAILED: make exited with code 2
            check: ; @echo 'src/main.cpp:1:2: runtime error: shift'  | make check FAILED: UndefinedBehaviorSanitizer: shift
            check: ; sleep 600                                       | make check FAILED: timed out
            check: ; kill -SEGV $$$$                                 | make check FAILED: crashed: Segmentation fault
            check := nothing                                         |
            check: all                                               |
            -include none.mk                                         |
            test: ; touch test; chmod +x test                        |
            """)
    void judgesTheTargetForTests(String rule, String result) {
        project.file("Makefile", "all:\n" + rule + "\n").file("rules.mk", "test: ; true\n");

        Report report = project.run("cpp.test", rule.contains("sleep") ? "{'test_timeout': 1}" : "{}");

        if (result == null) {
            assertThat(report.steps()).singleElement().asString().startsWith("test FAILED: no test ran");
            assertThat(project.check("{'allow_no_tests': true, 'analysis': false}")
                            .status())
                    .isEqualTo("passed");
        } else {
            assertThat(report.tests()).containsExactly(result);
            assertThat(report.diagnostics()).noneMatch(found -> found.contains("could not build"));
            if (result.contains("crashed")) {
                assertThat(report.diagnostics())
                        .containsExactly("Makefile:2: test make check crashed: Segmentation fault");
                assertThat(report.result().crashes()).hasSize(1);
                assertThat(report.result().notes())
                        .singleElement()
                        .asString()
                        .contains("air cpp debug --command 'make check'");
            }
        }
    }

    @Test
    void takesItsTestTargetAndVariablesFromTheConfiguration() {
        project.file("Makefile", "all:\nunit: ; test $(WORD) = set\n").close();
        project = CppProject.in(
                folder, host -> host.setting("cpp.test_target", "unit").setting("cpp.define", "WORD=set"));

        assertThat(project.check().tests()).containsExactly("make unit PASSED");
    }

    @Test
    void refusesWhatWouldLeaveAnotherBuildAmongTheSources() {
        project.file("Makefile", "all:\ninstall:\n");

        assertThat(project.call("cpp.check", "{'sanitize': ['address']}")
                        .error()
                        .message())
                .startsWith("--sanitize address needs a CMake project");
        assertThat(project.call("cpp.build", "{'define': ['CXXFLAGS=-DNDEBUG']}")
                        .error()
                        .kind())
                .isEqualTo(ErrorKinds.USAGE);
        assertThat(project.call("cpp.build", "{'target': 'CXXFLAGS=-DNDEBUG'}")
                        .error()
                        .kind())
                .isEqualTo(ErrorKinds.USAGE);
        assertThat(project.call("cpp.check", "{'target': 'install'}").error().kind())
                .isEqualTo(ErrorKinds.PERMISSION);
    }

    @ParameterizedTest
    @ValueSource(strings = {"touch go.mod", "touch pyproject.toml", "mkdir -p examples/ring; mv src examples/ring"})
    void isNoVerifierOfAnotherKindOfProject(String change) throws Exception {
        project.file("Makefile", "all:\n").shell(change);

        assertThatThrownBy(project::check).hasMessageContaining("nothing can check this project");
    }

    @Test
    void takesItsUnitsFromADatabaseOrElseFromTheTree() throws IOException {
        Makefile makefile = Makefile.of(project.file("Makefile", "").root()).orElseThrow();
        Snapshot tree = new Listed(new TreeMap<>(Map.of("src/main.cpp", "", "src/main.h", "")), "");
        Path source = project.root().resolve("src/main.cpp");

        assertThat(makefile.units(() -> tree).units())
                .extracting(CompilationDatabase.Unit::source)
                .containsExactly(source);

        project.file("out/compile_commands.json", """
                [{"directory": "..", "file": "src/main.cpp", "arguments": ["c++", "-DNAME=\\"a b\\"", "src/main.cpp"]}]""");
        CompilationDatabase database = makefile.units(() -> tree);
        assertThat(database.units())
                .extracting(CompilationDatabase.Unit::command)
                .containsExactly("c++ \"-DNAME=\\\"a b\\\"\" src/main.cpp");
        assertThat(database.sourceOf("obj/main.o")).contains(source);
    }

    private record Listed(SortedMap<String, String> hashes, String fingerprint) implements Snapshot {}
}
