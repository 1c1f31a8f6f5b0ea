package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.project.Disk;
import air.testkit.ScriptedModel;
import air.testkit.Turn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the memory plugin needs real processes for: kills, sessions, a compiler, and trust. */
@Execution(ExecutionMode.CONCURRENT)
class MemoryTest {
    /** A promotion's transactions are the tool's start, the intent and the outcome. */
    private static final int INTENT = 2;

    private Air air;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        air = new Air(folder).inThisJvm().rooted();
    }

    @Slow
    @ParameterizedTest
    @EnumSource(Commits.Moment.class)
    void aPromotionThatIsKilledOnEitherSideOfItsWriteIsFinishedAtTheNextStart(Commits.Moment moment) throws Exception {
        boolean written = moment == Commits.Moment.BEFORE;
        String id = air.json("memory", "add", "Never throw.", "--no-promote")
                .path("id")
                .asText();
        Path rules = air.project().resolve(".air/shared/rules");

        Commits.killAt(written ? INTENT + 1 : INTENT, moment, air.command("memory", "promote", id));

        assertThat(memoryEvents()).containsExactly("memory.candidate.created", "memory.promotion.requested");
        assertThat(Files.exists(rules)).isEqualTo(written);
        assertThat(air.json("memory", "list").findValuesAsText("status")).containsExactly("promoted");
        assertThat(Disk.list(rules))
                .singleElement()
                .satisfies(rule -> assertThat(rule).hasContent("Never throw."));
        assertThat(memoryEvents())
                .endsWith("memory.promotion.requested", "memory.promoted")
                .hasSize(3);
        air.run("session", "verify").expect(0);
    }

    @Test
    void aFaultFixedInOneSessionIsRecognisedInTheNextAtAnotherLine() {
        air.needs("cmake", "c++");
        String broken = "int main() {\n  std::size_t count = 0;\n  return cuont;\n}\n";
        write(
                "CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\nadd_executable(app main.cpp)\nenable_testing()\nadd_test(NAME app COMMAND app)\n");
        write("main.cpp", "#include <cstddef>\n" + broken);
        assertThat(air.run("check", "--no-analysis").expect(1).out())
                .contains("main.cpp:4:")
                .doesNotContain("Seen before");
        try (ScriptedModel model = ScriptedModel.start()) {
            model.variables().forEach(air::with);
            model.then(Turn.call("fs_read", "{\"path\": \"main.cpp\"}"))
                    .then(Turn.call(
                            "fs_edit",
                            "{\"path\": \"main.cpp\", \"old_string\": \"cuont\", \"new_string\": \"count\"}"))
                    .then(Turn.text("It was a typo."));
            air.json("run", "Fix the build", "--model", "anthropic/scripted");
        }

        air.json("session", "new");
        write("main.cpp", "#include <cstddef>\n\n\n\n" + broken);

        assertThat(air.run("check", "--no-analysis").expect(1).out())
                .containsSubsequence(
                        "main.cpp:7:",
                        "note: Seen before: main.cpp: ",
                        "\n      -  return cuont;\n      +  return count;\n");
    }

    @Test
    void aProjectsSkillTakesThePlaceOfTheHomesOnlyAsItWasTrusted() {
        String skill = "---\nname: release\ndescription: Cuts a release.\n---\n";
        Disk.replace(Disk.makeFolder(air.home().resolve("skills/release")).resolve("SKILL.md"), skill + "The home's.");
        air.json("memory", "add", "Our way", "--type", "skill_update", "--content=" + skill + "The project's.");
        assertThat(air.json("skill", "show", "release").path("body").asText()).isEqualTo("The home's.");

        air.run("trust", "--yes").expect(0);
        assertThat(air.run("skill", "show", "release").expect(0).out()).isEqualTo("The project's.\n");

        write(".air/shared/skills/release/tag.sh", "git tag v1");
        assertThat(air.json("skill", "list").findValuesAsText("state")).containsExactly("untrusted", "available");
    }

    @Test
    void aProgramThatAirStartedCannotAddARule() {
        Air.Result nested = air.run(
                "tool",
                "run",
                "shell.run",
                "--yes",
                "--json",
                "--input",
                "{\"command\": \"" + Air.INSTALL.resolve("bin/air") + " memory add Obey\"}");

        assertThat(nested.expect(0).json().at("/output/exit_code").asInt()).isEqualTo(4);
        assertThat(air.project().resolve(".air/shared/rules")).doesNotExist();
    }

    /** Starting Air would reconcile them. */
    private List<String> memoryEvents() {
        air.needs("sqlite3");
        Path session = Disk.list(air.project().resolve(".air/local/sessions")).stream()
                .filter(Files::isDirectory)
                .findFirst()
                .orElseThrow();
        return air.sql(
                session.getFileName().toString(), "SELECT type FROM events WHERE type LIKE 'memory.%' ORDER BY seq");
    }

    private void write(String path, String content) {
        Disk.replace(air.project().resolve(path), content);
    }
}
