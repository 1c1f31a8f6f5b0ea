package air.host.checks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.manifests.VerifierDeclaration;
import air.host.plugins.Catalog;
import air.host.plugins.Installed;
import air.host.processes.ShellWords;
import air.host.project.Disk;
import air.host.project.Glob;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What should check a tree. A check that leaves out a part of that must not pass for the whole.
 *
 * @param verifiers those that apply and can be called
 * @param missing the failed and untrusted plugins that have a verifier which applies, or may have one
 */
public record Coverage(Catalog catalog, Path root, List<ToolDeclaration> verifiers, List<Installed> missing) {

    public static Coverage of(Catalog catalog, Path root) {
        return new Coverage(
                catalog,
                root,
                Checks.verifiers(catalog).stream()
                        .filter(tool -> applies(requireNonNull(tool.verifier()), root))
                        .toList(),
                catalog.installed().stream()
                        .filter(plugin -> plugin.state() == State.UNTRUSTED
                                || (plugin.state() == State.FAILED && !catalog.isShadowed(plugin)))
                        .filter(plugin -> isNeeded(plugin, root))
                        .toList());
    }

    /** Refuses a check that waits for trust, or that has nothing to report. */
    public Coverage requireRunnable() {
        requireTrusted();
        if (verifiers.isEmpty() && missing.isEmpty()) {
            throw new AirException(ErrorKinds.USAGE, "nothing can check this project (" + root + "): " + whyNone());
        }
        return this;
    }

    /** As {@link #requireRunnable()}, for a user who may have meant a part of the project: one around or in their folder. */
    public Coverage requireRunnableFrom(Path current) {
        if (verifiers.isEmpty() && missing.isEmpty()) {
            Optional<Path> part = Stream.concat(
                            Stream.iterate(current, this::isInside, Path::getParent),
                            Disk.listIfReadable(current).stream().filter(Coverage::isPlainFolder))
                    .filter(folder -> !of(catalog, folder).verifiers.isEmpty())
                    .findFirst();
            if (part.isPresent()) {
                String path = part.get().equals(current)
                        ? "."
                        : current.relativize(part.get()).toString();
                throw new AirException(
                        ErrorKinds.USAGE,
                        "nothing can check this project (%s) as a whole, but %s would do: run `%s`"
                                .formatted(
                                        root,
                                        path.equals(".") ? "the current folder" : part.get(),
                                        ShellWords.join(List.of("air", "-C", path, "check"))));
            }
        }
        return requireRunnable();
    }

    /** For a caller that has no failed step to show for what is missing. */
    Coverage requireWhole() {
        requireTrusted();
        if (!missing.isEmpty()) {
            throw refusalOf(missing.get(0));
        }
        return this;
    }

    /**
     * The options of a check, as the properties of one schema. The verifiers that apply name and shape them, and where
     * those disagree an option is plain text. The other verifiers' options are taken too, and reach nobody.
     */
    public ObjectNode options() {
        ObjectNode properties = Json.object();
        for (ToolDeclaration tool : verifiers) {
            optionsOf(tool).forEachEntry((name, field) -> {
                JsonNode earlier = properties.putIfAbsent(name, field);
                if (earlier instanceof ObjectNode shape && !shape.path("type").equals(field.path("type"))) {
                    properties.set(name, shape.deepCopy().without("type"));
                }
            });
        }
        Stream.concat(
                        missing.stream()
                                .flatMap(plugin -> plugin.manifest().stream())
                                .flatMap(manifest -> manifest.tools().stream())
                                .filter(tool -> tool.verifier() != null),
                        Checks.verifiers(catalog).stream())
                .forEach(tool -> optionsOf(tool).forEachEntry(properties::putIfAbsent));
        return properties.set(ToolDeclaration.ALLOW_NO_TESTS, ToolDeclaration.allowNoTestsSchema());
    }

    /** One verifier's options, as its own schema has them. */
    public static ObjectNode optionsOf(ToolDeclaration tool) {
        ObjectNode properties = Json.object();
        JsonNode fields = tool.inputSchema().document().path("properties");
        requireNonNull(tool.verifier()).options().forEach(name -> properties.set(name, fields.path(name)));
        return properties.set(ToolDeclaration.ALLOW_NO_TESTS, ToolDeclaration.allowNoTestsSchema());
    }

    /** A plugin in the home serves all projects, so one that cannot be read does not fail them all. */
    List<String> notes() {
        return catalog.installed().stream()
                .filter(plugin -> plugin.state() == State.FAILED
                        && plugin.source() == Source.HOME
                        && plugin.manifest().isEmpty())
                .map(plugin -> "the plugin %s (%s) cannot be read, so any verifier of it was left out; see `air doctor`"
                        .formatted(plugin.id(), plugin.file()))
                .toList();
    }

    static AirException refusalOf(Installed plugin) {
        String owner = plugin.manifest().isPresent()
                ? "belongs to " + plugin.id()
                : "may belong to " + plugin.id() + " (" + plugin.file() + ")";
        return plugin.refusal("a verifier for this project " + owner + ", which");
    }

    private void requireTrusted() {
        for (Installed plugin : missing) {
            if (plugin.state() == State.UNTRUSTED) {
                throw refusalOf(plugin);
            }
        }
    }

    private boolean isInside(Path folder) {
        return folder.startsWith(root) && !folder.equals(root);
    }

    private static boolean isPlainFolder(Path entry) {
        return Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                && !String.valueOf(entry.getFileName()).startsWith(".");
    }

    private String whyNone() {
        var reasons = new ArrayList<String>();
        Checks.verifiers(catalog)
                .forEach(tool -> reasons.add(tool.name() + " needs " + needsOf(requireNonNull(tool.verifier()))));
        if (reasons.isEmpty()) {
            reasons.add("no available plugin has a verifier");
        }
        catalog.installed().stream()
                .filter(plugin -> plugin.state() != State.AVAILABLE && !catalog.isShadowed(plugin))
                .forEach(plugin -> reasons.add("the plugin " + plugin.id() + " is not available"));
        return String.join("; ", reasons) + ". See `air plugin list`, or name the project with -C";
    }

    private static String needsOf(VerifierDeclaration verifier) {
        return verifier.whenExists().stream()
                .map(globs -> globs.stream()
                        .map(glob -> glob.replaceFirst("^!", "no "))
                        .collect(joining(" and ")))
                .collect(joining(", or "));
    }

    private static boolean isNeeded(Installed plugin, Path root) {
        return plugin.manifest()
                .map(manifest -> manifest.verifiers().stream().anyMatch(verifier -> applies(verifier, root)))
                .orElse(plugin.source() != Source.HOME);
    }

    private static boolean applies(VerifierDeclaration verifier, Path root) {
        return verifier.whenExists().stream().anyMatch(globs -> globs.stream().allMatch(glob -> holds(glob, root)));
    }

    private static boolean holds(String condition, Path root) {
        boolean negated = condition.startsWith("!");
        Glob glob = Glob.of(negated ? condition.substring(1) : condition);
        return existsUnder(root, root, glob, glob.depth()) != negated;
    }

    private static boolean existsUnder(Path root, Path folder, Glob glob, int depth) {
        List<Path> entries = depth > 0 && Files.isReadable(folder) ? Disk.list(folder) : List.of();
        return entries.stream().map(root::relativize).anyMatch(glob::matches)
                || entries.stream()
                        .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                        .filter(entry -> !entry.endsWith(".git") && !entry.endsWith(".air"))
                        .anyMatch(entry -> existsUnder(root, entry, glob, depth - 1));
    }
}
