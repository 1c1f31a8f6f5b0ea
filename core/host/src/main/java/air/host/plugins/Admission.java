package air.host.plugins;

import static java.util.Objects.requireNonNull;

import air.host.events.SessionFormat;
import air.host.manifests.Manifest;
import air.host.manifests.TableDeclaration;
import air.host.manifests.ThirdPartyNames;
import air.host.registry.CoreProjector;
import air.host.store.TableDefinition;
import air.spi.capabilities.InstalledCapability.Source;
import air.spi.capabilities.InstalledCapability.State;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.pf4j.DefaultVersionManager;

/** Decides which plugins can live together, from their manifests alone. A bad one costs only itself and its dependants. */
final class Admission {

    /** How the problem of a plugin begins whose only fault is in its dependencies. */
    static final String DEPENDS = "it depends on ";

    private final Set<String> reserved;
    private final List<Installed> found;
    private final Map<String, Bundle> admitted = new LinkedHashMap<>();
    private final Map<Path, String> problems = new HashMap<>();
    private final Map<String, Bundle> claims = new HashMap<>();

    /** The files of those that have kept a name from another, and the ids of those others. */
    private final Set<Path> winners = new HashSet<>();

    private final Set<String> losers = new HashSet<>();

    /** Those that fell for their dependencies, the root causes first. */
    private final List<Bundle> dropped = new ArrayList<>();

    /** Of two that claim one name, the one that sorts first keeps it. */
    private record Precedence(Installed plugin, int rank, long modified) implements Comparable<Precedence> {

        /**
         * A later release's built-in never displaces a user's plugin. Otherwise a name stays with the plugin that it is
         * the id of, then with the project's, then with the file that is named for its id, then with the older.
         */
        static Precedence of(Installed plugin) {
            Manifest manifest = requireNonNull(plugin.bundle()).manifest();
            int rank = plugin.source() == Source.BUILTIN ? 8 : 0;
            rank += manifest.prefixes().size() > 1 ? 4 : 0;
            rank += plugin.source() == Source.HOME ? 2 : 0;
            rank += plugin.name().equals(manifest.id()) ? 0 : 1;
            return new Precedence(plugin, rank, plugin.file().toFile().lastModified());
        }

        @Override
        public int compareTo(Precedence other) {
            return rank != other.rank ? Integer.compare(rank, other.rank) : Long.compare(modified, other.modified);
        }
    }

    private Admission(List<Installed> found, Set<String> reserved) {
        this.found = found;
        this.reserved = reserved;
    }

    /**
     * The same plugins, of which those that cannot be admitted have failed.
     *
     * @param reserved the ids, namespaces and tool prefixes that only built-in plugins may use
     */
    static List<Installed> decide(List<Installed> found, Set<String> reserved) {
        List<Bundle> candidates = found.stream()
                .filter(plugin -> plugin.state() == State.AVAILABLE)
                .map(Precedence::of)
                .sorted()
                .map(next -> requireNonNull(next.plugin().bundle()))
                .toList();
        var withdrawn = new HashMap<Path, String>();
        while (true) {
            var admission = new Admission(found, reserved);
            admission.admit(candidates, withdrawn);
            Optional<Path> obstacle = admission.droppedWinner();
            if (obstacle.isEmpty()) {
                return found.stream().map(admission::outcome).toList();
            }
            withdrawn.put(obstacle.get(), requireNonNull(admission.problems.get(obstacle.get())));
        }
    }

    /** Those that an earlier round has withdrawn claim nothing, and keep the problem that they had. */
    private void admit(List<Bundle> candidates, Map<Path, String> withdrawn) {
        problems.putAll(withdrawn);
        for (Bundle bundle : candidates) {
            if (!withdrawn.containsKey(bundle.original())) {
                consider(bundle);
            }
        }
        boolean changed = true;
        while (changed) {
            changed = dropUnsatisfied();
        }
    }

    /** One that holds a name which it cannot use. One that needs a loser comes last, since it may yet be satisfied. */
    private Optional<Path> droppedWinner() {
        return dropped.isEmpty()
                ? Optional.empty()
                : dropped.stream()
                        .filter(bundle -> winners.contains(bundle.original()))
                        .min(Comparator.comparing(bundle ->
                                bundle.manifest().dependsOn().keySet().stream().anyMatch(losers::contains)))
                        .map(Bundle::original);
    }

    private Installed outcome(Installed plugin) {
        String problem = problems.get(plugin.file());
        return problem == null ? plugin : plugin.as(State.FAILED, problem);
    }

    private void consider(Bundle bundle) {
        List<String> claimed = claimsOf(bundle.manifest());
        List<String> faults = ownFaults(bundle);
        for (String claim : claimed) {
            Bundle owner = claims.get(claim);
            if (owner != null && faults.isEmpty()) {
                faults.add("%s already belongs to %s (%s)".formatted(claim, owner.id(), owner.original()));
                winners.add(owner.original());
                losers.add(bundle.id());
            }
        }
        if (faults.isEmpty()) {
            admitted.put(bundle.id(), bundle);
            claimed.forEach(claim -> claims.put(claim, bundle));
        } else {
            problems.put(bundle.original(), String.join("; ", faults));
        }
    }

    private List<String> ownFaults(Bundle bundle) {
        Manifest manifest = bundle.manifest();
        var faults = new ArrayList<String>();
        if (bundle.source() != Source.BUILTIN) {
            faults.addAll(new ThirdPartyNames(manifest.id(), reserved).faultsOf(manifest));
        }
        checkTables(manifest, faults);
        return faults;
    }

    private static void checkTables(Manifest manifest, List<String> faults) {
        for (TableDeclaration declared : manifest.tables()) {
            TableDefinition table = declared.definition();
            if (CoreProjector.hasTable(table.name()) || SessionFormat.ownsTable(table.name())) {
                faults.add("the table " + table.name() + " belongs to core");
            }
            for (TableDefinition.Column column : table.columns()) {
                String parent = column.references();
                if (parent != null
                        && !CoreProjector.hasTable(parent)
                        && manifest.tables().stream()
                                .noneMatch(other -> other.definition().name().equals(parent))) {
                    faults.add(table.name() + " refers to " + parent + ", which is neither its own table nor core's");
                }
            }
        }
    }

    private static List<String> claimsOf(Manifest manifest) {
        var claimed = new ArrayList<>(List.of("the id " + manifest.id()));
        manifest.namespaces().forEach(namespace -> claimed.add("the namespace " + namespace));
        manifest.tools().forEach(tool -> claimed.add("the tool " + tool.name()));
        manifest.toolSources().forEach(source -> claimed.add("the tool source " + source.prefix()));
        manifest.commands()
                .forEach(command -> claimed.add("the command " + command.words().get(0)));
        manifest.extensions()
                .forEach((point, names) -> names.forEach(name -> claimed.add("the extension " + point + " " + name)));
        manifest.tables()
                .forEach(table -> claimed.add("the table " + table.definition().name()));
        return claimed;
    }

    private boolean dropUnsatisfied() {
        var unsatisfied = new ArrayList<String>();
        for (Bundle bundle : admitted.values()) {
            if (!bundle.manifest().dependsOn().isEmpty()) {
                dependencyProblem(bundle).ifPresent(problem -> {
                    problems.put(bundle.original(), problem);
                    unsatisfied.add(bundle.id());
                    dropped.add(bundle);
                });
            }
        }
        unsatisfied.forEach(admitted::remove);
        return !unsatisfied.isEmpty();
    }

    private Optional<String> dependencyProblem(Bundle bundle) {
        for (var dependency : bundle.manifest().dependsOn().entrySet()) {
            String needs = DEPENDS + dependency.getKey() + " " + dependency.getValue() + ", ";
            Bundle needed = admitted.get(dependency.getKey());
            if (needed == null) {
                return Optional.of(needs + "which " + conditionOf(dependency.getKey()));
            }
            String version = needed.manifest().version();
            if (!new DefaultVersionManager().checkVersionConstraint(version, dependency.getValue())) {
                return Optional.of(needs + "but version " + version + " is installed");
            }
        }
        return cycleThrough(bundle, List.of(bundle.id()), new HashSet<>())
                .map(cycle -> "its dependencies form a cycle: " + String.join(" -> ", cycle));
    }

    private String conditionOf(String id) {
        return found.stream()
                .filter(plugin -> plugin.id().equals(id))
                .findFirst()
                .map(plugin -> outcome(plugin).condition())
                .orElse("is not installed");
    }

    private Optional<List<String>> cycleThrough(Bundle bundle, List<String> path, Set<String> seen) {
        for (String id : bundle.manifest().dependsOn().keySet()) {
            List<String> longer = Stream.concat(path.stream(), Stream.of(id)).toList();
            Bundle next = admitted.get(id);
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
