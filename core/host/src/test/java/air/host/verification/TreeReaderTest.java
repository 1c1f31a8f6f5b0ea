package air.host.verification;

import static org.assertj.core.api.Assertions.assertThat;

import air.host.processes.ProcessService;
import air.host.project.Home;
import air.host.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TreeReaderTest {

    private final List<String> ignored = new ArrayList<>();

    @TempDir
    private Path root;

    @TempDir
    private Path home;

    @Test
    void withoutGitHasAllButBuildFoldersAndWhatIsIgnored() throws IOException {
        write("src/a.cpp", "out/CMakeCache.txt", "out/a.o", ".air/local/x", "gen/deep/x.h", "notes.tmp");
        write(".air/shared/config.yaml");
        ignored.addAll(List.of("gen", "**/*.tmp"));

        assertThat(read().hashes()).containsOnlyKeys("src/a.cpp", ".air/shared/config.yaml");
    }

    @Test
    void withGitHasWhatIsNotIgnored() throws Exception {
        assertThat(new ProcessBuilder("git", "init", "-q")
                        .directory(root.toFile())
                        .start()
                        .waitFor())
                .isZero();
        write("größe ü.cpp", "a.o");
        Files.writeString(root.resolve(".gitignore"), "*.o\n");

        assertThat(read().hashes()).containsOnlyKeys("größe ü.cpp", ".gitignore");
    }

    @Test
    void followsContentAndNotTimes() throws IOException {
        write("a.cpp", "b.cpp");
        Path file = root.resolve("a.cpp");
        FileTime old = FileTime.fromMillis(1000);
        Tree first = read();

        Files.setLastModifiedTime(file, old);
        assertThat(read().fingerprint()).isEqualTo(first.fingerprint());

        Files.setLastModifiedTime(Files.writeString(file, "A.cpp"), old);
        assertThat(read().changedSince(first)).containsExactly("a.cpp");
        assertThat(read().fingerprint()).isNotEqualTo(first.fingerprint());
    }

    private void write(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.writeString(root.resolve(name), name);
        }
    }

    private Tree read() {
        var project = new Project(root);
        try (var processes = new ProcessService(Map.of("PATH", System.getenv("PATH")), new Home(home), List::of)) {
            return new TreeReader(project, processes, () -> ignored, List.of("CMakeCache.txt"))
                    .read(project.root(), () -> false);
        }
    }
}
