package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.errors.ErrorKinds;
import air.spi.verification.Crash;
import air.spi.verification.Outcome;
import air.spi.verification.TestResult;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestRunTest {
    @TempDir
    Path folder;

    @Test
    void tellsTheEndingsOfTestsApart() {
        try (var project = CppProject.in(folder).scripted("""
                add_test(NAME "passes (größe)" COMMAND true)
                add_test(fails sh -c "seq 5000; echo 'FAIL: sum'; echo 'got 3'; echo 'ok next'; seq 5000; exit 1")
                add_test(crashes sh -c "echo last words; kill -SEGV $$")
                add_test(hangs sleep 600)
                add_test(skips sh -c "exit 77")
                add_test(disabled true)
                add_test(missing no-such-program)
                set_tests_properties(crashes PROPERTIES TIMEOUT 0 ENVIRONMENT MODE=x)
                set_tests_properties(hangs PROPERTIES TIMEOUT 0.5)
                set_tests_properties(skips PROPERTIES SKIP_RETURN_CODE 77)
                set_tests_properties(disabled PROPERTIES DISABLED ON)
                """)) {
            Report report = project.check("{'jobs': 3}");

            assertThat(report.tests())
                    .containsExactlyInAnyOrder(
                            "passes (größe) PASSED",
                            "fails FAILED",
                            "crashes FAILED: crashed: SegFault",
                            "hangs FAILED: timed out",
                            "skips SKIPPED: skipped",
                            "disabled SKIPPED: disabled",
                            "missing FAILED: not run: Unable to find executable: no-such-program");
            assertThat(report.steps()).contains("test FAILED: 4 of 5 tests failed, 2 skipped");
            assertThat(report.result().crashes()).containsExactly(new Crash("crashes", "SegFault", List.of()));
            assertThat(report.diagnostics()).contains("test fails failed").noneMatch(found -> found.contains("skips"));
            assertThat(report.outputOf("fails")).isEqualTo("FAIL: sum\ngot 3");
            assertThat(project.run("cpp.test", "{'test': 'passes|fails|crashes'}")
                            .result()
                            .steps()
                            .get(0)
                            .finished())
                    .containsExactly("test passes (größe)");
            assertThat(report.outputOf("crashes")).isEqualTo("last words");

            assertThat(project.run("cpp.test", "{'test': 'skips'}").status()).isEqualTo("failed");
            assertThat(project.call("cpp.test", "{'test': '(('}").error().kind())
                    .isEqualTo(ErrorKinds.USAGE);
        }
    }

    @Test
    void limitsATestThatHasNoTimeoutOfItsOwn() {
        try (var project = CppProject.in(folder).scripted("add_test(hangs sleep 600)\n")) {
            project.run("cpp.configure", "{}");

            assertThat(project.run("cpp.test", "{'timeout': 1}").tests()).containsExactly("hangs FAILED: timed out");
            assertThat(project.run("cpp.test", "{'timeout': 900, 'test_timeout': 1}")
                            .tests())
                    .containsExactly("hangs FAILED: timed out");
        }
    }

    @Test
    void failsWhenCTestItselfDoes() {
        try (var project =
                CppProject.in(folder).scripted("set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES lost.cmake)\n")) {
            Report report = project.check("{'allow_no_tests': true}");

            assertThat(report.status()).isEqualTo("failed");
            assertThat(Described.notesOf(report.only())).contains("lost.cmake");
        }
    }

    @Test
    void takesNoOtherRuntimeErrorForASanitizersReport() {
        try (var project =
                CppProject.in(folder).scripted("""
                        add_test(logs cat "${CMAKE_SOURCE_DIR}/output.txt")
                        add_test(unplaced echo "<unknown>: runtime error: unreachable")
                        add_test(header echo "/usr/include/x/y.tcc:3:7: runtime error: overflow")
                        """).file("script.lua", "").file("output.txt", """
                        12:30:45: runtime error: retrying
                        script.lua:3: runtime error: division by zero
                        script.lua:3:7: runtime error: division by zero
                        net.cpp:12: runtime error: caught and logged
                        ERROR: AddressSanitizer: heap-use-after-free
                        WARNING: ThreadSanitizer: data race
                        """)) {
            assertThat(project.check().tests())
                    .containsExactly(
                            "logs PASSED",
                            "unplaced FAILED: UndefinedBehaviorSanitizer: unreachable",
                            "header FAILED: UndefinedBehaviorSanitizer: overflow");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles", "Ninja Multi-Config"})
    void leavesOutTheTestsThatATargetDoesNotBuild(String generator) throws Exception {
        CppProject.need("ninja", "make");
        try (var project =
                CppProject.in(folder).cmake("""
                        add_executable(t t.cpp)
                        add_executable(t2 t2.cpp)
                        add_custom_target(suite)
                        add_dependencies(suite t2)
                        add_custom_target(nothing)
                        add_test(NAME t COMMAND t)
                        add_test(NAME wrapped COMMAND sh -c "'$<TARGET_FILE:t>' && true")
                        add_test(NAME t2 COMMAND t2)
                        """).file("t.cpp", "int main() {}").file("t2.cpp", "int main() {}")) {
            project.shell("cmake -B build -G '" + generator + "'");
            assertThat(project.check("{'target': 'all', 'analysis': false}")
                            .result()
                            .limits())
                    .isEmpty();
            project.file("t.cpp", "broken");

            Report report = project.check("{'target': 'suite', 'analysis': false}");

            assertThat(report.tests())
                    .containsExactly(
                            "t2 PASSED",
                            "t SKIPPED: not built by the target suite",
                            "wrapped SKIPPED: not built by the target suite");
            assertThat(report.result().limits()).containsExactly("only the target suite was built");
            assertThat(project.run("cpp.test", "{'target': 't2', 'test': '^t'}").tests())
                    .containsExactly("t2 PASSED", "t SKIPPED: not built by the target t2");
            assertThat(project.run("cpp.test", "{'target': 'nothing'}").steps())
                    .singleElement()
                    .asString()
                    .startsWith("test FAILED: no test ran, 3 skipped; name a --target that builds a test");
            assertThat(project.call("cpp.test", "{'target': 't2', 'test': '(('}")
                            .error()
                            .kind())
                    .isEqualTo(ErrorKinds.USAGE);
        }
    }

    @Test
    void pointsAtAFailedAssertEvenIfThePathHasAColon() {
        try (var project = CppProject.in(folder.resolve("a:b"))
                .program("#include <cassert>\nint main() {\n    assert(1 > 2);\n}\n")) {
            Report report = project.check();

            assertThat(report.diagnostics()).containsExactly("main.cpp:3: assertion '1 > 2' failed");
            assertThat(report.result().crashes()).extracting(Crash::test).containsExactly("app");
        }
    }

    @Test
    void failsATestWithASanitizerReportEvenIfCTestPassesIt() {
        try (var project = CppProject.in(folder).cmake("""
                        set(CMAKE_CXX_FLAGS -O0)
                        add_executable(app main.cpp)
                        add_test(overflows app)
                        add_test(dangles app dangle)
                        set_tests_properties(dangles PROPERTIES WILL_FAIL ON)
                        """).file("main.cpp", """
                        #include <cstdio>
                        int main(int count, char**) {
                            if (count == 2) {
                                int* cell = new int;
                                delete cell;
                                return *cell;
                            }
                            for (int i = 0; i < 50000; ++i) std::fputs("working\\n", stderr);
                            volatile int most = 2147483647;
                            most = most + count;
                        }
                        """)) {
            Report report = project.check("{'sanitize': ['undefined', 'address'], 'analysis': false}");

            assertThat(report.steps().get(0)).endsWith(" in .air/local/build/sanitize-address-undefined");
            assertThat(report.result().tests())
                    .extracting(TestResult::status)
                    .containsExactly(Outcome.FAILED, Outcome.FAILED);
            assertThat(report.diagnostics()).hasSize(2).contains("main.cpp:6: AddressSanitizer: heap-use-after-free");
            assertThat(report.diagnostics().get(0))
                    .startsWith("main.cpp:10: UndefinedBehaviorSanitizer: signed integer overflow");
            assertThat(Described.notesOf(report.result().diagnostics().get(1)))
                    .contains("main.cpp:5: freed by thread T0 here");
        }
    }
}
