package air.host.plugins;

import static java.util.stream.Collectors.toSet;

import air.host.json.Lazy;
import java.lang.module.ModuleReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes modules of a plugin's jar and its libraries, most of which were written for the class path. */
final class PluginModules {

    private PluginModules() {}

    /** The plugin's own module comes first. */
    static List<ModuleReference> of(Bundle plugin, List<ModuleLayer> parents) {
        String plainName = "air.plugin._" + plugin.id().replace('-', '_');
        var jars = new ArrayList<>(List.of(JarContent.ofPlugin(plugin.code(), plainName)));
        for (Path file : plugin.libraries()) {
            JarContent library = JarContent.ofLibrary(file, plainName + ".lib" + jars.size());
            if (!SharedModules.contain(library.name()) && !library.name().startsWith("java.")) {
                jars.add(library);
            }
        }
        Lazy<Set<String>> exported = Lazy.of(() -> exportsOf(parents).collect(toSet()));
        Predicate<String> given =
                name -> SharedModules.contain(name) || exported.get().contains(name);
        var modules = new ArrayList<ModuleReference>();
        while (!jars.isEmpty()) {
            List<JarContent> group = takeGroup(jars, given);
            ModuleReference declared = group.get(0).declared();
            modules.add(group.size() == 1 && declared != null ? declared : new JoinedJars(group, given));
        }
        return modules;
    }

    /** Removes the first jar and all that must join it, since a layer has one module for a name and for a package. */
    private static List<JarContent> takeGroup(List<JarContent> jars, Predicate<String> given) {
        var group = new ArrayList<>(List.of(jars.remove(0)));
        for (int i = 0; i < group.size(); i++) {
            JarContent member = group.get(i);
            List<JarContent> rivals = jars.stream()
                    .filter(jar -> jar.name().equals(member.name())
                            || jar.packages().stream()
                                    .filter(member.packages()::contains)
                                    .anyMatch(given.negate()))
                    .toList();
            jars.removeAll(rivals);
            group.addAll(rivals);
        }
        return group;
    }

    /** An automatic module reads every module above it, and may not have a package that one of those exports. */
    private static Stream<String> exportsOf(List<ModuleLayer> layers) {
        return layers.stream()
                .flatMap(layer -> Stream.concat(
                        layer.modules().stream()
                                .flatMap(module -> module.getPackages().stream().filter(module::isExported)),
                        exportsOf(layer.parents())));
    }
}
