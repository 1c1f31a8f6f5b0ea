package air.host.events;

import air.host.json.Violation;
import air.host.store.Rejection;
import air.host.store.Rejection.Code;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every event type that exists for this host, and who projects it. It never changes. */
public final class EventRegistry {

    private final Map<String, List<RegisteredType>> versions = new HashMap<>();
    private final Map<String, Projector> projectorByOwner = new HashMap<>();
    private final List<Projector> projectors;
    private final Set<String> reserved;

    /**
     * Makes the registry.
     *
     * @param projectors core's first, since the others may refer to its tables
     * @param reserved namespaces that are taken even if no type of theirs is registered
     */
    public EventRegistry(List<RegisteredType> types, List<Projector> projectors, Set<String> reserved) {
        this.reserved = reserved;
        types.forEach(type ->
                versions.computeIfAbsent(type.name(), name -> new ArrayList<>()).add(type));
        projectors.forEach(projector -> projectorByOwner.put(projector.owner(), projector));
        this.projectors = List.copyOf(projectors);
    }

    public List<RegisteredType> types() {
        return versions.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(RegisteredType::name)
                        .thenComparing(type -> type.id().version()))
                .toList();
    }

    public boolean knows(String name) {
        return versions.containsKey(name);
    }

    boolean isClaimed(String namespace) {
        return reserved.contains(namespace)
                || versions.keySet().stream().anyMatch(name -> name.startsWith(namespace + "."));
    }

    /** Finds a version of a type, or the highest if that is null. */
    public RegisteredType require(String name, @Nullable Integer version) {
        List<RegisteredType> known = versions.get(name);
        if (known == null) {
            throw new Rejection(
                    Code.UNKNOWN_TYPE,
                    "$.type: no available plugin registers \"%s\"; `air events types` lists those that exist"
                            .formatted(Violation.abbreviate(name)));
        }
        RegisteredType highest = known.get(0);
        for (RegisteredType type : known) {
            if (version != null && type.id().version() == version) {
                return type;
            }
            highest = type.id().version() > highest.id().version() ? type : highest;
        }
        if (version != null) {
            throw new Rejection(
                    Code.UNKNOWN_VERSION,
                    "$.version: %s has no version %d; its highest is %d"
                            .formatted(name, version, highest.id().version()));
        }
        return highest;
    }

    public List<Projector> projectors() {
        return projectors;
    }

    public Optional<Projector> projectorOf(RegisteredType type) {
        return Optional.ofNullable(projectorByOwner.get(type.id().owner()))
                .filter(projector -> projector.projects(type.name()));
    }
}
