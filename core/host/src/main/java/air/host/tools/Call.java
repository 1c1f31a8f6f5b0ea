package air.host.tools;

import static java.util.stream.Collectors.toSet;

import air.host.permissions.Concern;
import air.host.project.Disk;
import air.host.sessions.Producer;
import air.spi.tools.Cancellation;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The circumstances of a piece of work, which nested calls inherit.
 *
 * @param agreed the concerns to which the user has said yes, for this work and all within it
 */
public record Call(Producer producer, Path workingRoot, Cancellation cancellation, Predicate<Concern> agreed) {

    public static Call of(Producer producer, Cancellation cancellation) {
        return new Call(producer, producer.session().services().project().root(), cancellation, concern -> false);
    }

    /** Naming a folder outside the project in an option is as good as being asked about it. */
    public Call consentingTo(Collection<Path> typedPaths) {
        Set<String> targets = typedPaths.stream()
                .map(path -> Disk.resolveLinks(path).toString())
                .collect(toSet());
        Predicate<Concern> typed = concern -> concern.subject() == Concern.Subject.PATH
                && concern.layer() == Concern.Layer.RISK
                && targets.contains(concern.target());
        return new Call(producer, workingRoot, cancellation, agreed.or(typed));
    }

    Call handedTo(Producer next) {
        return new Call(next, workingRoot, cancellation, agreed);
    }

    Call permitted(List<Concern> concerns) {
        return new Call(producer, workingRoot, cancellation, agreed.or(concerns::contains));
    }
}
