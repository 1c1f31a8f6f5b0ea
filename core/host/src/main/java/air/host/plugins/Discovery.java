package air.host.plugins;

import air.host.events.RegisteredType;
import air.host.manifests.ManifestReader;
import air.host.project.Disk;
import air.host.project.Project;
import air.host.registry.CoreEvent;
import air.host.trust.Trust;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.errors.AirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the jars and capability folders of the project, the home and the distribution, and reads their manifests. */
public final class Discovery {

    static final String JARS = "plugins";
    static final String FOLDERS = "capabilities";

    private final Path builtIns;
    private final Trust trust;
    private final PluginCache cache;

    /**
     * Reads nothing yet.
     *
     * @param builtIns the distribution's folder of plugins, whose {@code reserved.txt} lists the names that stay taken
     *     even when a jar is removed
     */
    public Discovery(Path builtIns, Trust trust) {
        this.builtIns = builtIns;
        this.trust = trust;
        this.cache = new PluginCache(trust.home());
    }

    public Catalog catalog() {
        return new Catalog(find(), reservedNames());
    }

    /** All that there is, before any is held against the others. */
    List<Installed> find() {
        var found = new ArrayList<Installed>();
        for (String name : List.of(JARS, FOLDERS)) {
            candidates(trust.project().shared().resolve(name)).forEach(file -> found.add(fromProject(file)));
            candidates(trust.home().root().resolve(name)).forEach(file -> found.add(read(file, Source.HOME, file)));
        }
        candidates(builtIns).forEach(file -> found.add(read(file, Source.BUILTIN, file)));
        List<Path> switchedOff = Disk.list(trust.home().disabled());
        if (!switchedOff.isEmpty()) {
            found.replaceAll(one -> switchedOff.stream().anyMatch(mark -> mark.endsWith(one.id()))
                    ? one.as(State.DISABLED, null)
                    : one);
        }
        return found;
    }

    Installed read(Path file, Source source, Path content) {
        try {
            return new Installed(file, source, cache.read(file, source, content), State.AVAILABLE, null);
        } catch (IOException e) {
            return new Installed(
                    file,
                    source,
                    null,
                    State.FAILED,
                    Disk.failure("read " + file, e).getMessage());
        } catch (AirException e) {
            return new Installed(file, source, null, State.FAILED, e.getMessage());
        }
    }

    Set<String> reservedNames() {
        var reserved = new HashSet<>(CoreEvent.namespaces());
        reserved.add(RegisteredType.CORE);
        Disk.read(builtIns.resolve("reserved.txt"))
                .ifPresent(text -> text.lines()
                        .filter(line -> !line.startsWith("#"))
                        .forEach(line -> reserved.addAll(List.of(line.split("\\s+")))));
        return reserved;
    }

    /** The plugin of this project or another that a file is, by any link, if that waits for trust. */
    Optional<Installed> asUntrusted(Path file) {
        Path real = Disk.resolveLinks(file);
        Stream<Path> here = Stream.of(JARS, FOLDERS)
                .flatMap(name -> candidates(trust.project().shared().resolve(name)).stream())
                .filter(candidate -> Disk.resolveLinks(candidate).equals(real));
        return Stream.concat(here, Stream.of(file, real))
                .flatMap(name -> inItsProject(name).stream())
                .filter(plugin -> plugin.state() != State.AVAILABLE)
                .findFirst();
    }

    private Optional<Installed> inItsProject(Path file) {
        Path folder = file.resolveSibling(".").normalize();
        if (Stream.of(JARS, FOLDERS).noneMatch(name -> folder.endsWith(Path.of(".air", "shared", name)))) {
            return Optional.empty();
        }
        var project = new Project(folder.resolve("../../..").normalize());
        return Optional.of(new Discovery(builtIns, new Trust(trust.home(), project))
                .fromProject(project.shared().resolve(folder.getFileName()).resolve(file.getFileName())));
    }

    private Installed fromProject(Path file) {
        try {
            return trust.copyOf(file)
                    .map(copy -> read(file, Source.PROJECT, copy))
                    .orElseGet(() -> read(file, Source.PROJECT, file).as(State.UNTRUSTED, whyUntrusted(file)));
        } catch (AirException e) {
            return new Installed(file, Source.PROJECT, null, State.FAILED, e.getMessage());
        }
    }

    private String whyUntrusted(Path file) {
        if (Files.isSymbolicLink(file) && Files.isDirectory(file)) {
            return "it is a link to a folder, which `air trust` does not follow; copy it into the project";
        }
        return (trust.wasAccepted(file) ? "it has changed since you trusted it" : "it came with the project")
                + "; see `air trust`";
    }

    /** A capability works among the jars too, and a jar among the capabilities. */
    private static List<Path> candidates(Path folder) {
        var found = new ArrayList<Path>();
        for (Path file : Disk.listIfReadable(folder)) {
            String name = String.valueOf(file.getFileName());
            if (!name.startsWith(".")
                    && (name.endsWith(".jar")
                            || (folder.endsWith(FOLDERS) && Files.isDirectory(file))
                            || Stream.concat(ManifestReader.FILE_NAMES.stream(), Stream.of(ManifestReader.MISNAMED))
                                    .map(file::resolve)
                                    .anyMatch(Files::exists))) {
                found.add(file);
            }
        }
        return found;
    }
}
