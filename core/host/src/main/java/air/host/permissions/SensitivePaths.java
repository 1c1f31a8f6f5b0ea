package air.host.permissions;

import air.host.project.Disk;
import air.host.project.Home;
import air.host.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    /** It may hold a server's token. The pattern also covers the copy that trust keeps. */
    private static final Pattern LOCAL_SETTINGS = Pattern.compile("(?s).*/\\.air/local/config\\.yaml");

    private static final List<String> SYSTEM = List.of(
            "/etc",
            "/usr",
            "/bin",
            "/sbin",
            "/lib",
            "/lib64",
            "/boot",
            "/sys",
            "/proc",
            "/dev",
            "/var/lib",
            "/var/spool");

    private static final Pattern COPIES =
            Pattern.compile("(?s).*/\\.air/local/(backups(/.*)?|sessions/[^/]+/artifacts/[^/]+\\.diff)");
    /** A merge goes by these, so a change to one would take an edit for the worker's, or miss one. */
    private static final Pattern WORKSPACE_RECORDS =
            Pattern.compile("(?s).*/\\.air/local/workspaces/[^/]+\\.base(/.*)?");

    private static final String OWN_RECORDS = "which holds Air's own records";
    private static final List<String> START_UP_FILES =
            List.of(".profile", ".bashrc", ".bash_profile", ".zshrc", ".zshenv", ".gitconfig", ".config/git");

    private final Path airHome;
    private final Project project;
    private final List<Path> credentials;
    private final List<Path> startUpFiles;

    SensitivePaths(Home home, Project project, Path userHome) {
        this.airHome = Disk.resolveLinks(home.root());
        this.project = project;
        this.credentials = Stream.concat(
                        inHome(userHome, CREDENTIALS_IN_HOME).stream(),
                        Stream.of(airHome, project.local())
                                .map(folder -> Disk.resolveLinks(folder.resolve("config.yaml"))))
                .toList();
        this.startUpFiles = inHome(userHome, START_UP_FILES);
    }

    Optional<String> whyNotRead(Path path) {
        boolean secret = credentials.stream().anyMatch(path::startsWith)
                || (CREDENTIAL_NAME.matcher(String.valueOf(path.getFileName())).matches() && !Files.isDirectory(path))
                || LOCAL_SETTINGS.matcher(path.toString()).matches()
                || SYSTEM_CREDENTIALS.matcher(path.toString()).matches();
        if (secret) {
            return Optional.of("which holds credentials");
        }
        return Optional.of("which may hold a copy of credentials")
                .filter(why -> COPIES.matcher(path.toString()).matches());
    }

    /** For an argument that a program may read or write. Of {@code /proc}, only the settings can be written. */
    Optional<String> whyNotNamed(Path path) {
        if (path.equals(project.local()) || path.equals(project.local().getParent())) {
            return Optional.of(OWN_RECORDS);
        }
        return path.startsWith("/proc") && !path.startsWith("/proc/sys") ? whyNotRead(path) : whyNotWritten(path);
    }

    Optional<String> whyNotWritten(Path path) {
        if (path.startsWith(airHome)
                || path.startsWith(project.shared())
                || path.equals(project.local().resolve("config.yaml"))) {
            return Optional.of("which is Air's own configuration");
        }
        if (isOwnData(path, false)) {
            return Optional.of(OWN_RECORDS);
        }
        if (StreamSupport.stream(path.spliterator(), false)
                .anyMatch(part -> part.toString().equals(".git"))) {
            return Optional.of("which belongs to git");
        }
        if (startUpFiles.stream().anyMatch(path::startsWith)) {
            return Optional.of("which your shell or git runs");
        }
        // A project may itself lie in a system folder, such as /usr/src.
        boolean system = !path.startsWith(project.root()) && SYSTEM.stream().anyMatch(path::startsWith);
        return system ? Optional.of("which belongs to the system") : whyNotRead(path);
    }

    /** Whether writing a path, or with {@code whole} all under it, would reach Air's records. */
    boolean isOwnData(Path path, boolean whole) {
        return Project.isOwnData(path)
                || WORKSPACE_RECORDS.matcher(path.toString()).matches()
                || (whole && project.local().resolve("workspaces").startsWith(path));
    }

    private static List<Path> inHome(Path userHome, List<String> names) {
        return names.stream().map(userHome::resolve).map(Disk::resolveLinks).toList();
    }
}
