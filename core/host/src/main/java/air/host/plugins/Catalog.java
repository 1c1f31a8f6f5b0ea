package air.host.plugins;

import static java.util.Objects.requireNonNull;

import air.host.events.RegisteredType;
import air.host.json.Violation;
import air.host.manifests.Manifest;
import air.host.manifests.ToolDeclaration;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.registry.CoreEvent;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What is installed, and what it declares. Nothing here loads a plugin's code. */
public final class Catalog {

    private final List<Installed> installed = new ArrayList<>();
    private final Map<String, PluginJar> available;
    private final Set<String> reserved = new HashSet<>(CoreEvent.namespaces());

    /** A tool with the plugin that serves it. */
    public record ToolEntry(PluginJar plugin, ToolDeclaration tool) {}

    /**
     * Reads the manifests of the jars in the home and in the distribution.
     *
     * @param builtIns the distribution's folder of plugins, whose {@code reserved.txt} lists the names that stay taken
     *     even when a jar is removed
     */
    public Catalog(Path builtIns, Home home) {
        reserved.add(RegisteredType.CORE);
        Disk.read(builtIns.resolve("reserved.txt"))
                .ifPresent(text -> text.lines()
                        .filter(line -> !line.startsWith("#"))
                        .forEach(line -> reserved.addAll(List.of(line.split("\\s+")))));
        var cache = new PluginCache(home.cache().resolve("plugins"), hostStamp());
        var jars = new ArrayList<PluginJar>();
        // The user's come first, so that a later release's built-in never displaces one.
        readFolder(home.plugins(), PluginJar.Source.HOME, cache, jars);
        readFolder(builtIns, PluginJar.Source.BUILTIN, cache, jars);
        var admission = new Admission(jars, reserved);
        available = admission.admitted();
        jars.forEach(jar ->
                installed.add(new Installed(jar.original(), jar.source(), jar.manifest(), admission.problemOf(jar))));
        installed.sort(Comparator.comparing(Installed::id));
    }

    public List<Installed> installed() {
        return List.copyOf(installed);
    }

    public List<PluginJar> available() {
        return available.values().stream()
                .sorted(Comparator.comparing(PluginJar::id))
                .toList();
    }

    public Set<String> reservedNames() {
        return Set.copyOf(reserved);
    }

    public PluginJar plugin(String id) {
        return requireNonNull(available.get(id), id);
    }

    public List<ToolEntry> tools() {
        return available.values().stream()
                .flatMap(plugin -> plugin.manifest().tools().stream().map(tool -> new ToolEntry(plugin, tool)))
                .sorted(Comparator.comparing(entry -> entry.tool().name()))
                .toList();
    }

    public Optional<ToolEntry> findTool(String name) {
        return tools().stream()
                .filter(entry -> entry.tool().name().equals(name))
                .findFirst();
    }

    public ToolEntry tool(String name) {
        return findTool(name).orElseThrow(() -> new AirException(ErrorKinds.USAGE, whyMissing(name)));
    }

    private String whyMissing(String tool) {
        for (Installed plugin : installed) {
            Manifest manifest = plugin.manifest();
            if (manifest != null
                    && manifest.tools().stream().anyMatch(own -> own.name().equals(tool))) {
                return tool + " belongs to the plugin " + plugin.id() + ", which has failed: " + plugin.problem();
            }
        }
        return "there is no tool " + Violation.abbreviate(tool) + "; `air tool list` shows those that exist";
    }

    private void readFolder(Path folder, PluginJar.Source source, PluginCache cache, List<PluginJar> jars) {
        for (Path file : Disk.list(folder)) {
            if (!file.toString().endsWith(".jar")) {
                continue;
            }
            try {
                jars.add(cache.read(file, source));
            } catch (IOException e) {
                installed.add(new Installed(
                        file, source, null, Disk.failure("read " + file, e).getMessage()));
            } catch (AirException e) {
                installed.add(new Installed(file, source, null, e.getMessage()));
            }
        }
    }

    private static String hostStamp() {
        URL code = Catalog.class.getProtectionDomain().getCodeSource().getLocation();
        try {
            return Disk.stamp(Path.of(code.toURI()));
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot read Air's own code at " + code, e);
        }
    }
}
