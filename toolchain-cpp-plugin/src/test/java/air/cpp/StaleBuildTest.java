package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The program here is a copy of its source, so that no compiler is needed. */
class StaleBuildTest {
    private static final String COPIES = """
            add_custom_command(OUTPUT ${APP} COMMAND cp ${CMAKE_SOURCE_DIR}/main.sh ${APP} DEPENDS main.sh VERBATIM)
            add_custom_target(copy ALL DEPENDS ${APP})
            add_test(NAME app COMMAND sh ${APP})
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"ninja, Ninja, mv", "make, Unix Makefiles, cp -p"})
    void rebuildsAFileThatWasReplacedWithAnOlderOne(String program, String generator, String restore) throws Exception {
        CppProject.need(program);
        try (var project = CppProject.in(folder)) {
            project.scripted("set(APP ${CMAKE_BINARY_DIR}/app.sh)\n" + COPIES)
                    .file("old.sh", "exit 1")
                    .file("main.sh", "exit 0");
            project.shell("cmake -B build -G '" + generator + "'");
            assertThat(project.check().status()).isEqualTo("passed");
            FileTime untouched = Files.getLastModifiedTime(project.root().resolve("CMakeLists.txt"));

            project.shell(restore + " old.sh main.sh");

            assertThat(project.check().steps()).contains("test FAILED: 1 of 1 test failed");
            assertThat(Files.getLastModifiedTime(project.root().resolve("CMakeLists.txt")))
                    .isEqualTo(untouched);
        }
    }

    @Test
    void testsAfterAFailedBuildSayThatTheyAreOld() {
        try (var project = CppProject.in(folder)) {
            project.scripted("add_custom_target(built ALL test -f ${CMAKE_SOURCE_DIR}/sound)\nadd_test(old true)");
            assertThat(project.run("cpp.build", "{}").status()).isEqualTo("failed");
            assertThat(project.run("cpp.test", "{}").result().limits())
                    .singleElement()
                    .asString()
                    .startsWith("a build failed");

            project.file("sound", "").run("cpp.build", "{}");
            assertThat(project.run("cpp.test", "{}").result().limits()).isEmpty();
        }
    }

    @Test
    void aFileThatTheBuildGeneratesAmongTheSourcesIsGeneratedAgain() throws Exception {
        CppProject.need("make");
        try (var project = CppProject.in(folder)) {
            project.scripted("set(APP ${CMAKE_SOURCE_DIR}/app.sh)\n" + COPIES)
                    .file("app.sh", "")
                    .file("main.sh", "exit 0");
            project.shell("touch -t 200001010000 app.sh; cmake -B build -G 'Unix Makefiles'");
            assertThat(project.check().status()).isEqualTo("passed");

            project.file("main.sh", "exit 1");

            assertThat(project.check().steps()).contains("test FAILED: 1 of 1 test failed");
        }
    }
}
