package air.files.restore;

import static java.util.stream.Collectors.toSet;

import air.files.backups.Change;
import air.files.changes.Target;
import air.files.disk.Failure;
import air.spi.tools.Effects;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Carries what a call declared over to its run, because the files may change in between. A call is known by the identity
 * of its input, since two with equal inputs can have declared different paths.
 */
final class DeclaredWrites {
    private final Queue<Declaration> declarations = new ConcurrentLinkedQueue<>();

    /** The reference is weak because a call that is denied never runs. */
    private record Declaration(WeakReference<RestoreTool.Input> call, List<Path> writes) {}

    void remember(RestoreTool.Input call, Effects effects) {
        declarations.removeIf(old -> old.call().refersTo(null) || old.call().refersTo(call));
        declarations.add(new Declaration(new WeakReference<>(call), effects.writes()));
    }

    /** Fails if a change would write what permission was not decided on. */
    void requireCovered(RestoreTool.Input call, List<Change> changes) {
        Set<Path> declared = declarations.stream()
                .filter(declaration -> declaration.call().refersTo(call))
                .flatMap(declaration -> declaration.writes().stream())
                .collect(toSet());
        for (Change change : changes) {
            if (!declared.containsAll(
                    Target.writing(Effects.none(), change.location()).writes())) {
                throw new Failure("nothing was changed: " + change.location().name()
                        + " was changed by another program just now; restore again");
            }
        }
    }
}
