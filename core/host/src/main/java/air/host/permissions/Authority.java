package air.host.permissions;

import static java.util.stream.Collectors.toSet;

import air.host.project.Disk;
import air.spi.tools.Mandate;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a piece of work may do beyond, and short of, the standing policy. Nested calls inherit it.
 *
 * @param profile the one that the user chose for this work, if it is not the host's
 * @param mandates all of them hold, the innermost last
 * @param agreed the concerns to which the user has said yes
 * @param typedPaths the paths that the user named in options, without links
 */
public record Authority(@Nullable Profile profile, List<Mandate> mandates, List<Concern> agreed, Set<Path> typedPaths) {
    public static final Authority USUAL = new Authority(null, List.of(), List.of(), Set.of());

    public Authority under(Mandate mandate) {
        return new Authority(profile, plus(mandates, List.of(mandate)), agreed, typedPaths);
    }

    public Authority choosing(Profile chosen) {
        return new Authority(chosen, mandates, agreed, typedPaths);
    }

    public Authority agreeingTo(List<Concern> concerns) {
        List<Concern> asking = concerns.stream()
                .filter(concern -> concern.action() != Action.ALLOW)
                .toList();
        return new Authority(profile, mandates, plus(agreed, asking), typedPaths);
    }

    /** Naming a folder outside the project in an option is as good as being asked about it. */
    public Authority naming(Collection<Path> paths) {
        return new Authority(
                profile,
                mandates,
                agreed,
                paths.stream().map(Disk::resolveLinks).collect(toSet()));
    }

    public Optional<String> taskId() {
        return mandates.stream().flatMap(mandate -> mandate.taskId().stream()).reduce((outer, inner) -> inner);
    }

    boolean hasAgreedTo(Concern concern) {
        Need need = concern.need();
        boolean typed = need.kind() == Need.Kind.WRITE
                && need.category() == Need.Category.OTHER
                && concern.answer().layer() == Answer.Layer.PROFILE
                && typedPaths.contains(need.path());
        return typed || agreed.stream().anyMatch(earlier -> earlier.covers(concern));
    }

    private static <T> List<T> plus(List<T> some, List<T> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }
}
