package air.host.permissions;

import air.host.json.Json;
import air.host.json.Violation;
import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The user's grants, a file each. They live in the home, where a cloned project cannot put any. */
public record Grants(Home home, Project project, Clock clock) {

    /** Those that can hold in this project, the oldest first. Expired ones are removed on the way. */
    public List<Grant> current() {
        var current = new ArrayList<Grant>();
        for (Path file : Disk.list(folder())) {
            read(file).ifPresent(grant -> {
                if (grant.expiresAt() != null && !clock.instant().isBefore(grant.expiresAt())) {
                    Disk.deleteTree(file);
                } else if (grant.scope() == Grant.Scope.GLOBAL
                        || grant.projectRoot().equals(project.root().toString())) {
                    current.add(grant);
                }
            });
        }
        return current;
    }

    public void add(Grant grant) {
        Disk.replace(Disk.makeFolder(folder()).resolve(grant.id() + ".json"), Json.pretty(grant.toJson()) + "\n");
    }

    public Grant revoke(String id) {
        Grant grant = current().stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new AirException(
                        ErrorKinds.USAGE,
                        "there is no grant " + Violation.abbreviate(id)
                                + " here; `air permission list` shows those that hold"));
        remove(id);
        return grant;
    }

    public void remove(String id) {
        Disk.deleteTree(folder().resolve(id + ".json"));
    }

    private static Optional<Grant> read(Path file) {
        try {
            return file.toString().endsWith(".json") ? Disk.readDocument(file).map(Grant::from) : Optional.empty();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new AirException(ErrorKinds.CONFIGURATION, file + " is not a grant; remove it", e);
        }
    }

    private Path folder() {
        return home.root().resolve("grants");
    }
}
