package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.evidence.Diagnostic;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalysisTest {
    private static final String OVERRUN = "int NAME() {\n    int cells[2] = {};\n    return cells[2];\n}\n";

    @Test
    void reportsFindingsInTheProjectsOwnFilesWithoutFailing(@TempDir Path folder) {
        CppProject.need("cppcheck");
        try (var project = CppProject.in(folder)
                .cmake("""
                        configure_file(generated.in generated.cpp)
                        add_executable(app main.cpp _deps/library.cpp ${CMAKE_BINARY_DIR}/generated.cpp)
                        target_include_directories(app PRIVATE "my headers")
                        add_test(app app)
                        """)
                .file("main.cpp", "#include <größe.h>\nint main() {}\n")
                .file("my headers/größe.h", OVERRUN.replace("NAME", "own"))
                .file("_deps/library.cpp", OVERRUN.replace("NAME", "fetched"))
                .file("generated.in", OVERRUN.replace("NAME", "generated"))) {
            Report report = project.check("{}");

            assertThat(report.status()).isEqualTo("passed");
            assertThat(report.steps()).contains("analyze PASSED: 1 finding in 1 file");
            assertThat(report.only())
                    .extracting(Diagnostic::file, Diagnostic::line, Diagnostic::code, Diagnostic::severity)
                    .containsExactly("my headers/größe.h", 3, "arrayIndexOutOfBounds", Diagnostic.Severity.WARNING);

            assertThat(project.run("cpp.analyze", "{}").diagnostics())
                    .as("from the cache")
                    .isEqualTo(report.diagnostics());
            project.file("my headers/größe.h", "");
            assertThat(project.run("cpp.analyze", "{}").diagnostics()).isEmpty();
        }
    }
}
