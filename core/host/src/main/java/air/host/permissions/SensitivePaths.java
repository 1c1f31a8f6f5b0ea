package air.host.permissions;

import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** The places that no broad permission reaches. All paths given to it have their links resolved. */
final class SensitivePaths {

    private static final List<String> CREDENTIALS_IN_HOME = List.of(
            ".ssh",
            ".gnupg",
            ".aws",
            ".azure",
            ".kube",
            ".netrc",
            ".npmrc",
            ".pypirc",
            ".git-credentials",
            ".docker/config.json",
            ".config/gcloud",
            ".config/gh",
            ".m2/settings.xml",
            ".password-store");
    private static final Pattern CREDENTIAL_NAME = Pattern.compile(
            "\\.env(\\.(?!example$|sample$|template$).+)?|id_(rsa|dsa|ecdsa|ed25519)|.*\\.(pem|key|p12|pfx)");
    private static final Pattern SYSTEM_CREDENTIALS =
            Pattern.compile("/etc/(g?shadow-?|sudoers.*|ssh/.*_key)|/proc/.*/environ");
    private static final List<String> SYSTEM =
            List.of("/etc", "/usr", "/bin", "/sbin", "/lib", "/lib64", "/boot", "/sys", "/proc", "/dev");

    private final Path airHome;
    private final Project project;
    private final List<Path> credentials;

    SensitivePaths(Home home, Project project, Path userHome) {
        this.airHome = Disk.resolveLinks(home.root());
        this.project = project;
        this.credentials = CREDENTIALS_IN_HOME.stream()
                .map(userHome::resolve)
                .map(Disk::resolveLinks)
                .toList();
    }

    boolean isCredential(Path path) {
        return credentials.stream().anyMatch(path::startsWith)
                || CREDENTIAL_NAME.matcher(String.valueOf(path.getFileName())).matches()
                || SYSTEM_CREDENTIALS.matcher(path.toString()).matches();
    }

    /** What makes writing there sensitive, if anything does. */
    Optional<String> whyGuarded(Path path) {
        if (isCredential(path)) {
            return Optional.of("holds credentials");
        }
        if (path.startsWith(airHome)
                || path.startsWith(project.shared())
                || path.equals(project.local().resolve("config.yaml"))) {
            return Optional.of("is Air's own configuration");
        }
        if (StreamSupport.stream(path.spliterator(), false)
                .anyMatch(part -> part.toString().equals(".git"))) {
            return Optional.of("belongs to git");
        }
        // A project may itself lie in a system folder, such as /usr/src.
        boolean system = !path.startsWith(project.root()) && SYSTEM.stream().anyMatch(path::startsWith);
        return system ? Optional.of("belongs to the system") : Optional.empty();
    }
}
