package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingProgramsTest {
    @TempDir
    Path folder;

    @Test
    void fallsBackToMakeAndSkipsAnalysis() throws IOException {
        try (var project = withOnly("cmake", "ctest", "make", "c++", "as", "ld")) {
            Report report = project.check("{}");

            assertThat(report.status()).isEqualTo("passed");
            assertThat(report.steps().get(0)).startsWith("configure PASSED: Unix Makefiles");
            assertThat(report.steps().get(3)).matches("analyze SKIPPED: cppcheck is not installed; run: .* cppcheck");
        }
    }

    @Test
    void failsWithoutCMake() throws IOException {
        try (var project = withOnly()) {
            Report report = project.check();

            assertThat(report.status()).isEqualTo("failed");
            assertThat(report.only().message()).matches("cmake is not installed; run: .* cmake");
        }
    }

    @Test
    void failsWithoutABuildProgram() throws IOException {
        try (var project = withOnly("cmake")) {
            assertThat(project.check().only().message()).startsWith("neither ninja nor make is installed; run: ");
        }
    }

    @Test
    void failsWithoutACompiler() throws IOException {
        try (var project = withOnly("cmake", "make")) {
            assertThat(project.check().steps().get(0)).startsWith("configure FAILED: no compiler was found; run: ");
        }
    }

    private CppProject withOnly(String... programs) throws IOException {
        String path = CppProject.pathWith(folder, programs);
        return CppProject.in(folder, host -> host.variable("PATH", path)).program("int main() {}\n");
    }
}
