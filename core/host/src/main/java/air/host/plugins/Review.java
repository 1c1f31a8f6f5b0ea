package air.host.plugins;

import air.host.manifests.InvalidManifest;
import air.host.manifests.ManifestReader;
import air.host.project.Disk;
import air.spi.Mistake;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.zip.ZipException;

/**
 * Finds the mistakes of a folder, a manifest or a jar for its author: first the manifest's own, then why it would not be
 * admitted. It runs nothing.
 *
 * @param typed how the author named it, and so how its files are named
 */
public record Review(Installer installer, Path path, Path typed, Consumer<String> notices) {

    private interface Search {
        List<Mistake> run() throws IOException;
    }

    public List<Mistake> mistakes() {
        if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
            throw new AirException(ErrorKinds.USAGE, "there is no folder, manifest or jar " + typed);
        }
        return guarded(() -> Files.isDirectory(path) || path.toString().endsWith(".jar")
                ? named(ofWhole(path), this::inWhole)
                : named(ofManifest(), name -> typed.resolveSibling(name).toString()));
    }

    /** Why the folder or jar cannot be used, which is already known, at the places in its manifest. */
    public List<Mistake> mistakesOf(Installed plugin) {
        if (plugin.state() == State.AVAILABLE) {
            return List.of();
        }
        return plugin.state() == State.FAILED && plugin.source() != Source.BUILTIN && Files.exists(path)
                ? guarded(() -> named(ofWhole(path, plugin::problem), this::inWhole))
                : List.of(new Mistake(typed.toString(), 1, 1, plugin.id() + " " + plugin.condition()));
    }

    private String inWhole(String name) {
        return Files.isDirectory(path) ? typed.resolve(name).toString() : typed + "!/" + name;
    }

    private List<Mistake> guarded(Search search) {
        try {
            return search.run();
        } catch (ZipException | EOFException e) {
            return List.of(new Mistake(typed.toString(), 1, 1, "it is not a whole jar: " + e.getMessage()));
        } catch (IOException e) {
            throw Disk.failure("read " + typed, e);
        } catch (AirException e) {
            if (!e.error().kind().equals(ErrorKinds.PLUGIN)) {
                throw e;
            }
            return List.of(new Mistake(typed.toString(), 1, 1, e.getMessage()));
        }
    }

    /** A manifest stands for its folder, if Air would use it there. */
    private List<Mistake> ofManifest() throws IOException {
        Path folder = path.resolveSibling(".").normalize();
        String name = String.valueOf(path.getFileName());
        boolean needsJar;
        try {
            needsJar = ManifestReader.review(new PluginFiles.InFolder(folder), name, reserved())
                    .has("entry");
        } catch (InvalidManifest e) {
            return e.mistakes();
        }
        Optional<Path> used = ManifestReader.FILE_NAMES.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst();
        if (used.isEmpty() && name.equals(ManifestReader.MISNAMED)) {
            return List.of(new Mistake(name, 1, 1, "Air reads no manifest of this name; " + ManifestReader.RENAME));
        }
        if (needsJar || !used.equals(Optional.of(path))) {
            notices.accept("it was not held against what is installed; for that, validate "
                    + (needsJar ? "its jar" : "a folder in which it is the capability.yaml"));
            return List.of();
        }
        return ofWhole(folder);
    }

    private List<Mistake> ofWhole(Path whole) throws IOException {
        return ofWhole(
                whole,
                () -> installer.tryOut(whole, Source.HOME).checkedForUse().problem());
    }

    private List<Mistake> ofWhole(Path whole, Supplier<Optional<String>> trial) throws IOException {
        try (PluginFiles files = PluginFiles.of(whole)) {
            ManifestReader.review(files, null, reserved());
            Optional<String> problem = trial.get();
            return problem.isEmpty() ? List.of() : List.of(ManifestReader.locate(files, problem.get()));
        } catch (InvalidManifest e) {
            return e.mistakes();
        }
    }

    private Set<String> reserved() {
        return installer.discovery().reservedNames();
    }

    private static List<Mistake> named(List<Mistake> mistakes, UnaryOperator<String> naming) {
        return mistakes.stream()
                .map(mistake ->
                        new Mistake(naming.apply(mistake.file()), mistake.line(), mistake.column(), mistake.message()))
                .toList();
    }
}
