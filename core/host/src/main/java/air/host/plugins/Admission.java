package air.host.plugins;

import air.host.events.RegisteredType;
import air.host.events.SessionFormat;
import air.host.manifests.Manifest;
import air.host.manifests.TableDeclaration;
import air.host.registry.CoreProjector;
import air.host.store.TableDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultVersionManager;

/** Decides which plugins can live together, from their manifests alone. A bad one costs only itself and its dependants. */
final class Admission {

    private static final int SPI_MAJOR = 1;
    private static final int SPI_MINOR = 0;

    private final Set<String> reserved;
    private final Map<String, PluginJar> admitted = new LinkedHashMap<>();
    private final Map<Path, String> problems = new HashMap<>();
    private final Map<String, PluginJar> claims = new HashMap<>();

    /**
     * Admits what it can. Of two jars that claim one name, the earlier keeps it.
     *
     * @param reserved the ids, namespaces and tool prefixes that only built-in plugins may use
     */
    Admission(List<PluginJar> jars, Set<String> reserved) {
        this.reserved = reserved;
        for (PluginJar jar : jars) {
            ownProblems(jar)
                    .findFirst()
                    .ifPresentOrElse(problem -> problems.put(jar.original(), problem), () -> admit(jar));
        }
        boolean dropped = true;
        while (dropped) {
            dropped = dropUnsatisfied();
        }
    }

    Map<String, PluginJar> admitted() {
        return admitted;
    }

    @Nullable
    String problemOf(PluginJar jar) {
        return problems.get(jar.original());
    }

    private void admit(PluginJar jar) {
        admitted.put(jar.id(), jar);
        claimsOf(jar.manifest()).forEach(claim -> claims.put(claim, jar));
    }

    private Stream<String> ownProblems(PluginJar jar) {
        Manifest manifest = jar.manifest();
        var found = new ArrayList<String>();
        String[] spi = manifest.spi().split("\\.");
        if (Integer.parseInt(spi[0]) != SPI_MAJOR || Integer.parseInt(spi[1]) > SPI_MINOR) {
            found.add("it needs SPI %s, and this Air offers %d.%d".formatted(manifest.spi(), SPI_MAJOR, SPI_MINOR));
        }
        if (jar.source() != PluginJar.Source.BUILTIN) {
            checkThirdPartyNames(manifest, found);
        }
        for (String claim : claimsOf(manifest)) {
            PluginJar owner = claims.get(claim);
            if (owner != null) {
                found.add("%s already belongs to %s (%s)".formatted(claim, owner.id(), owner.original()));
            }
        }
        checkTables(manifest, found);
        return found.stream();
    }

    private void checkThirdPartyNames(Manifest manifest, List<String> found) {
        Stream<String> prefixes = manifest.tools().stream().map(tool -> RegisteredType.namespaceOf(tool.name()));
        Stream.of(Stream.of(manifest.id()), manifest.namespaces().stream(), prefixes)
                .flatMap(Function.identity())
                .filter(reserved::contains)
                .forEach(name -> found.add("the name " + name + " is reserved for Air itself"));
        manifest.commands().stream()
                .filter(command -> !command.words().get(0).equals(manifest.id()))
                .forEach(command -> found.add("the command " + command.name() + " must begin with " + manifest.id()));
        String tablePrefix = manifest.id().replace('-', '_') + "_";
        manifest.tables().stream()
                .map(table -> table.definition().name())
                .filter(name -> !name.startsWith(tablePrefix))
                .forEach(name -> found.add("the table " + name + " must begin with " + tablePrefix));
    }

    private void checkTables(Manifest manifest, List<String> found) {
        List<TableDefinition> own =
                manifest.tables().stream().map(TableDeclaration::definition).toList();
        for (TableDefinition table : own) {
            if (CoreProjector.hasTable(table.name()) || SessionFormat.ownsTable(table.name())) {
                found.add("the table " + table.name() + " belongs to core");
            }
            for (TableDefinition.Column column : table.columns()) {
                String parent = column.references();
                if (parent != null
                        && !CoreProjector.hasTable(parent)
                        && own.stream().noneMatch(other -> other.name().equals(parent))) {
                    found.add(table.name() + " refers to " + parent + ", which is neither its own table nor core's");
                }
            }
        }
    }

    private static List<String> claimsOf(Manifest manifest) {
        var claimed = new ArrayList<>(List.of("the id " + manifest.id()));
        manifest.namespaces().forEach(namespace -> claimed.add("the namespace " + namespace));
        manifest.tools().forEach(tool -> claimed.add("the tool " + tool.name()));
        manifest.commands()
                .forEach(command -> claimed.add("the command " + command.words().get(0)));
        manifest.tables()
                .forEach(table -> claimed.add("the table " + table.definition().name()));
        return claimed;
    }

    private boolean dropUnsatisfied() {
        var unsatisfied = new ArrayList<PluginJar>();
        for (PluginJar jar : admitted.values()) {
            dependencyProblem(jar).ifPresent(problem -> {
                problems.put(jar.original(), problem);
                unsatisfied.add(jar);
            });
        }
        return admitted.values().removeAll(unsatisfied);
    }

    private Optional<String> dependencyProblem(PluginJar jar) {
        for (var dependency : jar.manifest().dependsOn().entrySet()) {
            String needs = "it needs " + dependency.getKey() + " " + dependency.getValue();
            PluginJar found = admitted.get(dependency.getKey());
            if (found == null) {
                PluginJar dropped = claims.get("the id " + dependency.getKey());
                return Optional.of(
                        needs + (dropped == null ? ", which is not available" : ", but " + problemOf(dropped)));
            }
            try {
                if (!new DefaultVersionManager()
                        .checkVersionConstraint(found.manifest().version(), dependency.getValue())) {
                    return Optional.of(
                            needs + ", but version " + found.manifest().version() + " is installed");
                }
            } catch (RuntimeException e) {
                return Optional.of(needs + ", which is no version range such as \">=1.2.0 & <2.0.0\"");
            }
        }
        return cycleThrough(jar, List.of(jar.id()), new HashSet<>())
                .map(cycle -> "its dependencies form a cycle: " + String.join(" -> ", cycle));
    }

    private Optional<List<String>> cycleThrough(PluginJar jar, List<String> path, Set<String> seen) {
        for (String id : jar.manifest().dependsOn().keySet()) {
            List<String> longer = Stream.concat(path.stream(), Stream.of(id)).toList();
            PluginJar next = admitted.get(id);
            Optional<List<String>> cycle = id.equals(path.get(0))
                    ? Optional.of(longer)
                    : next != null && seen.add(id) ? cycleThrough(next, longer, seen) : Optional.empty();
            if (cycle.isPresent()) {
                return cycle;
            }
        }
        return Optional.empty();
    }
}
