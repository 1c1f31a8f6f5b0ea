package air.host.plugins;

import air.host.manifests.Manifest;
import air.host.manifests.ManifestReader;
import air.host.project.Disk;
import air.host.project.TreeCopy;
import air.host.trust.Trust;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Adds plugins and capabilities to the home or the project, takes them away, and switches them on and off. */
public record Installer(Discovery discovery, Trust trust, Supplier<Duration> timeToStart) {

    /** A jar or a folder, with the catalog that there would be if it took the place of those with its id in a source. */
    public record Trial(Installed plugin, Catalog catalog) {

        /** The plugin, after its code has been started and stopped apart from any host. */
        public Installed started(Duration limit) {
            if (plugin.state() != State.AVAILABLE
                    || plugin.manifest().map(Manifest::entry).isEmpty()) {
                return checkedForUse();
            }
            try (var runtime = new PluginRuntime(catalog, () -> limit)) {
                return failureToStart(runtime, plugin.id())
                        .map(cause -> plugin.as(State.FAILED, cause))
                        .orElseGet(this::checkedForUse);
            }
        }

        /** Why its own code cannot start. That cannot be known while a dependency is missing or does not start. */
        Optional<String> faultOfCode(Duration limit) {
            if (plugin.state() != State.AVAILABLE || !hasCode(plugin.id())) {
                return Optional.empty();
            }
            try (var runtime = new PluginRuntime(catalog, () -> limit)) {
                boolean ready = catalog.plugin(plugin.id()).manifest().dependsOn().keySet().stream()
                        .filter(this::hasCode)
                        .allMatch(dependency ->
                                failureToStart(runtime, dependency).isEmpty());
                return ready ? failureToStart(runtime, plugin.id()) : Optional.empty();
            }
        }

        private boolean hasCode(String id) {
            return catalog.plugin(id).manifest().entry() != null;
        }

        private static Optional<String> failureToStart(PluginRuntime runtime, String id) {
            try {
                runtime.start(id);
                return Optional.empty();
            } catch (AirException e) {
                return Optional.of(e.getMessage());
            }
        }

        /** The plugin, as failed if nothing would ever come to it. One that another depends on may be a mere library. */
        Installed checkedForUse() {
            boolean useless = plugin.state() == State.AVAILABLE
                    && plugin.manifest().filter(Manifest::declaresNothing).isPresent()
                    && catalog.available().stream()
                            .noneMatch(other -> other.manifest().dependsOn().containsKey(plugin.id()));
            return useless
                    ? plugin.as(
                            State.FAILED,
                            "its manifest declares nothing, so Air would never use it; list its tools, commands or events there")
                    : plugin;
        }
    }

    /**
     * Where a plugin now is.
     *
     * @param replaced where those that had its id are kept
     */
    public record Placed(Path file, List<Path> replaced) {}

    /** The trial of a file that is to be started. What came with a project waits for trust, however it is named. */
    public Trial trialOf(Path file) {
        Trial trial = tryOut(file, Source.HOME);
        return discovery
                .asUntrusted(file)
                .map(plugin -> new Trial(plugin, trial.catalog()))
                .orElse(trial);
    }

    public Trial trialOf(String id, Catalog catalog) {
        Installed plugin = catalog.named(id).get(0);
        boolean counts = plugin.state() == State.AVAILABLE || plugin.state() == State.FAILED;
        return new Trial(counts && plugin.source() != Source.BUILTIN ? reviewed(plugin) : plugin, catalog);
    }

    Trial tryOut(Path file, Source source) {
        if (!Files.exists(file)) {
            throw new AirException(ErrorKinds.USAGE, "there is no jar or folder " + file);
        }
        if (Files.isRegularFile(file) && file.toString().matches("(?s).*\\.(ya?ml|json)")) {
            throw new AirException(ErrorKinds.USAGE, file + " is a manifest; name its folder, " + file.getParent());
        }
        Installed read = reviewed(discovery.read(file, source, file));
        var all = new ArrayList<>(discovery.find());
        all.removeIf(other -> other.file().equals(file)
                || (other.source() != Source.BUILTIN && other.id().equals(read.id())));
        all.add(read);
        var catalog = new Catalog(all, discovery.reservedNames());
        return new Trial(
                catalog.installed().stream()
                        .filter(one -> one.file().equals(file))
                        .findFirst()
                        .orElseThrow(),
                catalog);
    }

    /**
     * Copies a jar or a folder into a source under its id, in the place of any with that id. It refuses one that could
     * never work, whose code does not start, or that would push another out.
     * A dependency may still be missing, so that the order does not matter.
     */
    public Placed install(Path file, Source source) {
        Trial trial = tryOut(file, source);
        Installed plugin = trial.plugin();
        Bundle bundle = plugin.bundle();
        if (bundle == null || plugin.isBroken()) {
            throw new AirException(ErrorKinds.PLUGIN, file + " was not installed: " + plugin.cause());
        }
        Catalog present = discovery.catalog();
        requireNoneDisplaced(file, bundle.id(), present, trial.catalog());
        Path target = Disk.makeFolder(rootOf(source).resolve(bundle.isJar() ? Discovery.JARS : Discovery.FOLDERS))
                .resolve(bundle.id() + (bundle.isJar() ? ".jar" : ""));
        if (Disk.resolveLinks(target).startsWith(Disk.resolveLinks(file))) {
            throw new AirException(ErrorKinds.USAGE, file + " is, or holds, the place where it would be installed");
        }
        requireFree(file, bundle.id(), target, present);
        Optional<String> fault =
                discovery.asUntrusted(file).isPresent() ? Optional.empty() : trial.faultOfCode(timeToStart.get());
        if (fault.isPresent()) {
            throw new AirException(ErrorKinds.PLUGIN, file + " was not installed: " + fault.get());
        }
        Path temporary = Disk.temporaryFor(target);
        try {
            TreeCopy.copy(bundle.isJar() ? bundle.code() : file, temporary);
            // A jar is replaced in one step, so that no command finds it missing.
            List<Path> replaced = present.installed().stream()
                    .filter(other -> other.source() == source && other.id().equals(bundle.id()))
                    .map(other -> other.file().equals(target) && Files.isRegularFile(target)
                            ? keepCopy(other)
                            : remove(other))
                    .toList();
            return new Placed(Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE), replaced);
        } catch (IOException e) {
            throw Disk.failure("install " + file, e);
        } finally {
            Disk.deleteTree(temporary);
        }
    }

    /** It may be the only copy of somebody's work, so it is moved aside. This says where to. */
    public Path remove(Installed plugin) {
        if (plugin.source() == Source.BUILTIN) {
            throw new AirException(
                    ErrorKinds.USAGE,
                    plugin.id() + " is a part of Air; switch it off with `air plugin disable " + plugin.id() + "`");
        }
        try {
            return Files.move(plugin.file(), placeToKeep(plugin));
        } catch (IOException e) {
            throw Disk.failure("remove " + plugin.file(), e);
        }
    }

    public void setEnabled(Installed plugin, boolean enabled) {
        Path mark = Disk.makeFolder(trust.home().disabled()).resolve(plugin.id());
        if (enabled) {
            Disk.deleteTree(mark);
            StartFailures.forgetExit(plugin);
        } else {
            Disk.mark(mark);
        }
    }

    private Path keepCopy(Installed plugin) {
        try {
            return Files.copy(plugin.file(), placeToKeep(plugin));
        } catch (IOException e) {
            throw Disk.failure("keep " + plugin.file(), e);
        }
    }

    private Path placeToKeep(Installed plugin) throws IOException {
        Path shelf = plugin.source() == Source.HOME
                ? Disk.makeFolder(trust.home().root().resolve("removed"))
                : trust.project().makeLocal("removed");
        return Files.createTempDirectory(shelf, plugin.name() + "-")
                .resolve(plugin.file().getFileName());
    }

    /** The plugin, as failed with all of its manifest's mistakes if it has any. */
    private Installed reviewed(Installed plugin) {
        if (!Files.isDirectory(plugin.file()) && !Files.isRegularFile(plugin.file())) {
            return plugin;
        }
        try (PluginFiles files = PluginFiles.of(plugin.file())) {
            ManifestReader.review(files, null, discovery.reservedNames());
            return plugin;
        } catch (AirException e) {
            return plugin.as(State.FAILED, e.getMessage());
        } catch (IOException e) {
            return plugin.state() == State.FAILED
                    ? plugin
                    : plugin.as(
                            State.FAILED,
                            Disk.failure("read " + plugin.file(), e).getMessage());
        }
    }

    private static void requireFree(Path file, String id, Path target, Catalog present) {
        for (Installed other : present.installed()) {
            if (other.file().equals(target) && !other.id().equals(id)) {
                throw new AirException(
                        ErrorKinds.PLUGIN,
                        "%s was not installed, because %s holds the plugin %s; rename that, or run `air plugin remove %s`"
                                .formatted(file, target, other.id(), other.id()));
            }
        }
    }

    private static void requireNoneDisplaced(Path file, String id, Catalog present, Catalog then) {
        for (Bundle other : present.available()) {
            Installed after =
                    other.id().equals(id) ? null : then.named(other.id()).get(0);
            if (after != null && after.isBroken()) {
                throw new AirException(
                        ErrorKinds.PLUGIN,
                        file + " was not installed, because " + other.id() + " would fail: " + after.cause());
            }
        }
    }

    private Path rootOf(Source source) {
        return source == Source.PROJECT
                ? trust.project().shared()
                : trust.home().root();
    }
}
