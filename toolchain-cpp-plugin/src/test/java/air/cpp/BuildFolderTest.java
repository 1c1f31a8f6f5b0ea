package air.cpp;

import static org.assertj.core.api.Assertions.assertThat;

import air.spi.errors.AirError;
import air.spi.errors.ErrorKinds;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildFolderTest {
    private static final String ONE_TEST = "add_test(one true)\n";
    private static final String PRESETS = """
            {"version": 3, "configurePresets": [
              {"name": "base", "hidden": true},
              {"name": "extra", "binaryDir": "${sourceDir}/out", "cacheVariables": {"EXTRA": "ON"}}]}
            """;
    private static final String OPTIONAL_TEST = ONE_TEST + "if(EXTRA)\nadd_test(extra true)\nendif()\n";

    @TempDir
    Path folder;

    @BeforeAll
    static void needsBothGenerators() {
        CppProject.need("ninja", "make");
    }

    @Test
    void reusesTheOnlyFolderWithItsGeneratorAndCache() throws Exception {
        try (var project = CppProject.in(folder).scripted(OPTIONAL_TEST)) {
            project.shell("cmake -B out/build/mine -G 'Unix Makefiles' -DEXTRA=ON");

            Report report = project.check();

            assertThat(report.steps()).contains("configure PASSED: Unix Makefiles in out/build/mine");
            assertThat(report.tests()).containsExactly("one PASSED", "extra PASSED");
            assertThat(project.root().resolve(".air/local/build")).doesNotExist();
        }
    }

    @Test
    void guessesNothingAmongSeveralFoldersAndMentionsTheChoices() throws Exception {
        try (var project = CppProject.in(folder).scripted(ONE_TEST).file("CMakePresets.json", "\uFEFF" + PRESETS)) {
            project.shell("cmake -B debug -G Ninja; cmake -B release -G 'Ninja Multi-Config'");

            Report report = project.check();

            assertThat(report.steps()).contains("configure PASSED: Ninja in .air/local/build/default");
            assertThat(report.result().notes())
                    .containsExactly(
                            "The project has several build folders (debug, release); choose one with --build-dir.",
                            "The project has presets (extra); choose one with --preset.");
            assertThat(project.check().result().notes()).noneMatch(note -> note.contains("presets"));
        }
    }

    @Test
    void testsAConfigurationOfAFolderThatHasSeveral() throws Exception {
        try (var project = CppProject.in(folder).program("int main() {}\n")) {
            project.shell("cmake -B multi -G 'Ninja Multi-Config'");

            assertThat(project.check().tests()).containsExactly("app PASSED");
        }
    }

    @Test
    void givesAPresetAFolderOfItsOwn() {
        try (var project = CppProject.in(folder).scripted(OPTIONAL_TEST).file("CMakePresets.json", PRESETS)) {
            Report report = project.check("{'preset': 'extra'}");

            assertThat(report.steps()).contains("configure PASSED: Ninja in .air/local/build/preset-extra");
            assertThat(report.tests()).contains("extra PASSED");
            assertThat(project.root().resolve("out")).doesNotExist();
            assertThat(project.call("cpp.check", "{'preset': '../nope'}").error())
                    .isEqualTo(AirError.of(ErrorKinds.USAGE, "there is no preset ../nope; the project has extra"));
        }
    }

    @Test
    void saysOnlyThatThereAreNoPresets() {
        try (var project = CppProject.in(folder).scripted(ONE_TEST)) {
            assertThat(project.call("cpp.check", "{'preset': 'nope'}").error().message())
                    .endsWith("the project has none");
        }
    }

    @Test
    void checksACopyByItsOwnSources() throws Exception {
        Path copy = Files.createDirectory(folder.resolve("copy"));
        try (var original = CppProject.in(folder).scripted(ONE_TEST)) {
            original.check();
            original.shell("cmake -B build; cp -R ../../'my café' '" + copy + "'");
        }
        try (var project = CppProject.in(copy).scripted("add_test(copied true)\n")) {
            Report report = project.check();

            assertThat(report.tests()).containsExactly("copied PASSED");
            assertThat(report.result().notes())
                    .singleElement()
                    .asString()
                    .startsWith("Not reused")
                    .endsWith(": build.");

            AirError named = project.call("cpp.check", "{'build_dir': 'build'}").error();
            assertThat(named.kind()).isEqualTo(ErrorKinds.USAGE);
            assertThat(named.message()).contains("was made for the sources in");
            assertThat(project.root().resolve("build/CMakeCache.txt")).exists();
        }
    }

    @Test
    void keepsTheSpellingOfAFolderThatWasConfiguredThroughALink() throws Exception {
        try (var project = CppProject.in(folder).program("int main() {}\n")) {
            project.shell("ln -s project ../link; cd ../link; cmake -S \"$PWD\" -B \"$PWD/b\" -G Ninja; ninja -C b");

            assertThat(project.check().steps()).contains("build PASSED: nothing to compile");
            project.file("main.cpp", "int main() { return x; }\n");
            assertThat(project.check().only().file()).isEqualTo("main.cpp");
        }
    }
}
