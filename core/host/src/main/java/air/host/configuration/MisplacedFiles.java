package air.host.configuration;

import air.host.project.Home;
import air.host.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds files of settings and rules that Air does not read, because of their folder or their ending. */
final class MisplacedFiles {

    private MisplacedFiles() {}

    /** A sentence for each, with where it belongs. */
    static List<String> of(Home home, Project project) {
        return Stream.concat(
                        find("config", home, project, List.of(home.root(), project.shared(), project.local())),
                        find("permissions", home, project, List.of(home.root(), project.shared())))
                .toList();
    }

    private static Stream<String> find(String stem, Home home, Project project, List<Path> foldersRead) {
        Path between = project.root().resolve(".air");
        return Stream.of(home.root(), between, project.shared(), project.local())
                .filter(folder -> foldersRead.contains(folder) || !home.isAt(folder))
                .distinct()
                .flatMap(folder -> {
                    Path proper = (foldersRead.contains(folder) ? folder : project.shared()).resolve(stem + ".yaml");
                    return Stream.of(".yaml", ".yml", ".json", ".toml")
                            .map(ending -> folder.resolve(stem + ending))
                            .filter(file -> !file.equals(proper) && Files.isRegularFile(file))
                            .map(file -> "Air does not read " + file + "; what it holds belongs in " + proper);
                });
    }
}
