package air.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What the workspace plugin's own tests cannot have: a toolchain, and a process that is killed. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class WorkspacesTest {
    private static final String FILES = "grep -r . --exclude-dir=.air --exclude-dir=.git | sort | xargs";

    private Air air;

    @BeforeEach
    void start(@TempDir Path folder) {
        air = new Air(folder).inThisJvm();
        air.needs("git");
        sh("git config --global user.name T; git config --global user.email t@example.com; git init -q");
    }

    @Test
    void aWorkspaceBuildsWithItsSubmoduleAndAMergeIsVerified() throws IOException {
        air.needs("cmake", "c++");
        sh("""
                git init -q ../mini; cd ../mini; echo 'int mini() { return 0; }' > mini.cpp
                echo 'add_library(mini mini.cpp)' > CMakeLists.txt; git add .; git commit -qm mini; cd ../project
                git -c protocol.file.allow=always submodule -q add ../mini ext/mini
                printf '%s\\n' 'cmake_minimum_required(VERSION 3.16)' 'project(app CXX)' 'add_subdirectory(ext/mini)' \\
                  'add_executable(app main.cpp)' 'target_link_libraries(app mini)' > CMakeLists.txt
                echo 'int main() {}' > main.cpp; git add .; git commit -qm app""");
        JsonNode made = air.json("workspace", "create");
        String id = made.path("workspace_id").asText();
        Path root = Path.of(made.path("path").asText());
        assertThat(made.path("base_ref").asText()).isEqualTo(sh("git rev-parse HEAD"));
        Files.writeString(root.resolve("main.cpp"), "int mini();\nint main() { return mini(); }\n");

        air.finish(air.command("check", "--allow-no-tests").directory(root.toFile()))
                .expect(0);
        assertThat(root.resolve(".air/local/build")).isNotEmptyDirectory();
        assertThat(air.project().resolve(".air/local/build")).doesNotExist();
        assertThat(air.finish(air.command("workspace", "merge", id).directory(root.toFile()))
                        .expect(2)
                        .err())
                .contains("run the command in " + air.project().toRealPath());

        sh("sed -i.old s/mini/renamed/ ext/mini/mini.cpp");
        assertThat(air.run("workspace", "merge", id).expect(1).out())
                .contains("Merged " + id + ": main.cpp.", "mini()", "fails its verification", "workspace undo");
        sh("cp ext/mini/mini.cpp.old ext/mini/mini.cpp");
        assertThat(air.json("workspace", "merge", id).at("/verification/status").asText())
                .isEqualTo("passed");
    }

    @Test
    void aMergeThatIsKilledOrFillsTheDiskHalfwayIsTakenBackAndThenHappensOnce() throws IOException {
        air.needs("strace");
        sh("echo old | tee a gone z; git add .; git commit -qm first; echo staged > s; git add s; echo user >> s");
        JsonNode made = air.json("workspace", "create");
        String id = made.path("workspace_id").asText();
        sh("cd '" + made.path("path").asText() + "'; rm gone; mkdir made; echo new | tee a made/n z");
        String before = sh(FILES);
        byte[] index = Files.readAllBytes(air.project().resolve(".git/index"));

        mergeWithFault(id, "signal=KILL");
        assertThat(sh(FILES)).isEqualTo("a:new s:staged s:user z:old");
        JsonNode listed = air.json("workspace", "list").get(0);
        assertThat(listed.path("id").asText()).isEqualTo(id);
        assertThat(listed.path("status").asText()).isEqualTo("active");
        assertThat(sh(FILES)).isEqualTo(before);

        assertThat(mergeWithFault(id, "error=ENOSPC").expect(1).err()).contains("taken back", "No space left");
        assertThat(sh(FILES)).isEqualTo(before);

        air.json("workspace", "merge", id);
        assertThat(sh(FILES)).isEqualTo("a:new made/n:new s:staged s:user z:new");
        assertThat(air.project().resolve(".git/index")).hasBinaryContent(index);
        assertThat(air.sql(
                        listed.path("session_id").asText(),
                        "SELECT substr(type, 17) FROM events WHERE type GLOB 'workspace.merge.*' ORDER BY seq"))
                .containsExactly("started", "failed", "started", "failed", "started", "completed");
        air.json("session", "verify");
    }

    /** The fault comes when the folder {@code made} is created in the project. */
    private Air.Result mergeWithFault(String id, String fault) throws IOException {
        String folder = air.project().toRealPath().resolve("made").toString();
        ProcessBuilder command = air.command("workspace", "merge", id);
        command.command()
                .addAll(0, List.of("strace", "-fo/dev/null", "-P" + folder, "-e/^mkdir", "-einject=/^mkdir:" + fault));
        return air.finish(command);
    }

    private String sh(String script) {
        return air.other("sh", "-ec", script).expect(0).out().strip();
    }
}
