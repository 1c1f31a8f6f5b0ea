package air.files.changes;

import air.files.backups.Change;
import air.files.disk.Failure;
import air.files.disk.Location;
import air.spi.tools.Effects;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A path that a call would write.
 *
 * @param expectedSha256 what the caller says that it holds now
 */
public record Target(Location location, Optional<String> expectedSha256) {
    public static Target of(Location location, @Nullable String expectedSha256) {
        return new Target(location, Optional.ofNullable(expectedSha256));
    }

    /** Adds to some effects the writes that changing a path takes. */
    public static Effects writing(Effects effects, Location location) {
        Effects declared = effects.writing(location.file());
        // The host judges a link by where it leads, but replacing one writes where it stands.
        return Files.isSymbolicLink(location.file()) ? declared.writing(location.folder()) : declared;
    }

    /** Fails if a change would write what permission was not decided on, as when a link has been redirected since. */
    public static void requireAmong(Effects permitted, List<Change> changes) {
        Set<Path> declared = Set.copyOf(permitted.writes());
        for (Change change : changes) {
            if (!declared.containsAll(writing(Effects.none(), change.location()).writes())) {
                throw new Failure("nothing was changed: " + change.location().name()
                        + " was changed by another program just now; try again");
            }
        }
    }
}
