package air.cpp.cmake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import air.cpp.cmake.BuildFolder.Origin;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a project's build folder. It only reads, so the choice can be made before permission is. */
public record BuildFolders(Path root) {
    private static final String MANAGED = ".air/local/build";

    /** Reaches {@code out/build/NAME}, where IDEs put theirs. */
    private static final int SEARCH_DEPTH = 3;

    private static final Set<String> NEVER_SEARCHED = Set.of(".git", ".air", "node_modules");

    /** A cache keeps every option that it was ever given, so each variant has a folder to itself. */
    public BuildFolder choose(@Nullable Path named, @Nullable String preset, Variant variant) throws IOException {
        if (variant.isPlain() && named != null) {
            return named(root.resolve(named).normalize());
        }
        if (variant.isPlain() && preset == null) {
            return foundOrDefault();
        }
        var name = new StringJoiner("+");
        if (preset != null) {
            name.add("preset-" + URLEncoder.encode(preset, UTF_8).replace('%', '_'));
        }
        variant.names().forEach(name::add);
        var notes = new ArrayList<String>();
        if (named != null) {
            notes.add("A build with these options has a folder of its own, so " + named + " was left alone.");
        }
        BuildFolder usual = preset == null ? choose(named, null, Variant.PLAIN) : null;
        Path original = usual == null || usual.origin() == Origin.MANAGED ? null : usual.path();
        return new BuildFolder(root.resolve(MANAGED).resolve(name.toString()), Origin.MANAGED, notes, original);
    }

    /** Make builds among the sources, so this folder holds only Air's own records. */
    public BuildFolder forMakefile() {
        return managed("make", List.of());
    }

    private BuildFolder named(Path folder) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new AirException(ErrorKinds.USAGE, "the build folder " + folder + " is a file");
        }
        CMakeCache cache = CMakeCache.in(folder);
        if (cache.isForeignTo(root)) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    "the cache in %s was made for the sources in %s, built in %s; delete it, or name another --build-dir"
                            .formatted(
                                    folder,
                                    cache.sourceFolder().map(Path::toString).orElse("another folder"),
                                    cache.buildFolder().orElseThrow()));
        }
        return new BuildFolder(folder, Origin.NAMED, List.of());
    }

    private BuildFolder foundOrDefault() throws IOException {
        var usable = new ArrayList<Path>();
        var foreign = new ArrayList<Path>();
        for (Path folder : withCache(root, SEARCH_DEPTH)) {
            (CMakeCache.in(folder).belongsTo(root) ? usable : foreign).add(folder);
        }
        if (usable.size() == 1) {
            return new BuildFolder(usable.get(0), Origin.FOUND, List.of());
        }
        var notes = new ArrayList<String>();
        if (!usable.isEmpty()) {
            notes.add("The project has several build folders (" + names(usable) + "); choose one with --build-dir.");
        }
        if (!foreign.isEmpty()) {
            notes.add("Not reused, because configured for other sources or in another place: " + names(foreign) + ".");
        }
        return managed("default", notes);
    }

    private BuildFolder managed(String name, List<String> notes) {
        return new BuildFolder(root.resolve(MANAGED).resolve(name), Origin.MANAGED, notes);
    }

    private List<Path> withCache(Path folder, int depth) throws IOException {
        var found = new ArrayList<Path>();
        if (Files.exists(folder.resolve(CMakeCache.FILE))) {
            found.add(folder);
        }
        boolean searched = folder.equals(root) || (found.isEmpty() && !Files.isSymbolicLink(folder));
        if (searched && depth > 0 && Files.isReadable(folder)) {
            try (Stream<Path> entries = Files.list(folder)) {
                for (Path entry :
                        entries.filter(BuildFolders::isSearchable).sorted().toList()) {
                    found.addAll(withCache(entry, depth - 1));
                }
            }
        }
        return found;
    }

    private static boolean isSearchable(Path entry) {
        return Files.isDirectory(entry) && !NEVER_SEARCHED.contains(String.valueOf(entry.getFileName()));
    }

    private String names(List<Path> folders) {
        return folders.stream()
                .map(folder ->
                        folder.equals(root) ? "." : root.relativize(folder).toString())
                .collect(joining(", "));
    }
}
