package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.evidence.Diagnostic;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildErrorsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"Ninja", "Unix Makefiles"})
    void reportsEveryFaultOfABuildOnce(String generator) throws Exception {
        CppProject.need("ninja", "make");
        try (var project = CppProject.in(folder)
                .cmake("""
                        add_library(shapes a.cpp b.cpp c.cpp)
                        target_compile_options(shapes PRIVATE -Wall -fdiagnostics-color=always)
                        add_executable(plain src/plain.cpp)
                        add_executable(debug debug.cpp)
                        target_compile_options(debug PRIVATE -g)
                        add_custom_target(schema ALL COMMAND sh -c "echo bad schema; exit 3" VERBATIM)
                        """)
                .file("größe.h", "inline int area() {\n    return width;\n}\n")
                .file("a.cpp", "#include \"größe.h\"\n")
                .file("b.cpp", "#include \"größe.h\"\n")
                .file("c.cpp", "void f() {\n    int idle;\n}\n")
                .file("src/plain.cpp", "int absent();\nint main() { return absent(); }\n")
                .file("debug.cpp", "int gone(int);\nint main() {\n    return gone(1);\n}\n")) {
            project.shell("cmake -B build -G '" + generator + "'");

            Report report = project.check("{}");

            assertThat(report.diagnostics())
                    .containsExactlyInAnyOrder(
                            "größe.h:2: 'width' was not declared in this scope",
                            "src/plain.cpp: undefined reference to 'absent()'",
                            "debug.cpp:3: undefined reference to 'gone(int)'",
                            "could not build CMakeFiles/schema",
                            "c.cpp:2: unused variable 'idle'");
            assertThat(report.result().diagnostics())
                    .flatMap(Described::notesOf)
                    .contains(
                            "bad schema",
                            "src/plain.cpp: used in function 'main' of CMakeFiles/plain.dir/src/plain.cpp.o");
            assertThat(report.steps())
                    .endsWith(
                            "build FAILED: 4 errors, 1 warning",
                            "test SKIPPED: build failed",
                            "analyze SKIPPED: build failed");
        }
    }

    @Test
    void foldsATemplateErrorIntoTheCallAndKnowsItAgainElsewhere() {
        String source = """
                #include <algorithm>
                struct Point { int x; };
                int main() {
                    Point points[2];
                    std::sort(points, points + 2);
                }
                """;
        try (var project = CppProject.in(folder).program(source);
                var other = CppProject.in(folder.resolve("other")).program("\n\n" + source)) {
            Report report = project.check();
            Diagnostic moved = other.check().only();

            assertThat(report.diagnostics())
                    .containsExactly("main.cpp:5: no match for 'operator<' (operand types are 'Point' and 'Point')");
            assertThat(Described.notesOf(report.only()))
                    .hasSize(2)
                    .first()
                    .asString()
                    .contains("std::sort");
            assertThat(moved.line()).isEqualTo(7);
            assertThat(moved.semanticSignature()).isEqualTo(report.only().semanticSignature());
        }
    }

    @Test
    void pointsAtTheProjectsLineForCMakeErrors() {
        try (var project = CppProject.in(folder).scripted("""
                include(FindPackageHandleStandardArgs)
                set(Frob_FIND_REQUIRED ON)
                find_package_handle_standard_args(Frob REQUIRED_VARS FROB_LIBRARY)
                """)) {
            Report report = project.check();
            assertThat(report.diagnostics())
                    .containsExactly("CMakeLists.txt:6: Could NOT find Frob (missing: FROB_LIBRARY)");
            assertThat(report.steps()).startsWith("configure FAILED: 1 error", "build SKIPPED: configure failed");

            project.scripted("add_subdirectory(lib)\n").file("lib/CMakeLists.txt", "\nadd_library(x lost.cpp)\n");
            assertThat(project.check().diagnostics())
                    .contains("lib/CMakeLists.txt:2: Cannot find source file: lost.cpp");
        }
    }

    @Test
    void buildsOnlyTheTargetAndStopsAtTheTimeout() {
        try (var project = CppProject.in(folder)
                .scripted("add_custom_target(slow ALL COMMAND sleep 600)\nadd_custom_target(quick COMMAND true)\n")) {
            assertThat(project.run("cpp.build", "{'target': 'quick'}").status()).isEqualTo("passed");
            assertThat(project.run("cpp.build", "{'target': 'nope'}").only().message())
                    .contains("nope");

            Report report = project.run("cpp.build", "{'timeout': 1}");
            assertThat(report.steps()).containsExactly("build FAILED: cmake was stopped at the timeout of 1 s");
            assertThat(report.diagnostics()).isNotEmpty();
        }
    }

    @Test
    void keepsTheCompilerFromTranslating() {
        try (var project = CppProject.in(
                folder, host -> host.variable("LC_ALL", "de_DE.UTF-8").variable("LANGUAGE", "de"))) {
            project.scripted("add_custom_target(c ALL COMMAND sh ${CMAKE_SOURCE_DIR}/compiler.sh VERBATIM)\n")
                    .file("straße.cpp", "")
                    .file("compiler.sh", """
                            word=Fehler
                            [ "${LC_ALL:-${LC_MESSAGES:-$LANG}}$LANGUAGE" = C ] && word=error
                            echo "${0%/*}/straße.cpp:8:2: $word: printed in $(locale charmap)"
                            exit 1
                            """);

            assertThat(project.check().diagnostics()).containsExactly("straße.cpp:8: printed in UTF-8");
        }
    }
}
