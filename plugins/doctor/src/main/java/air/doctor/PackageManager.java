package air.doctor;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Those that a manifest can name under {@code install}, the system's own first. */
enum PackageManager {
    APT("apt-get", "install", "-y"),
    DNF("dnf", "install", "-y"),
    PACMAN("pacman", "-S", "--noconfirm"),
    APK("apk", "add", ""),
    BREW("brew", "install", "");

    private final String program;
    private final String verb;
    private final String withoutQuestions;

    PackageManager(String program, String verb, String withoutQuestions) {
        this.program = program;
        this.verb = verb;
        this.withoutQuestions = withoutQuestions;
    }

    /**
     * How to install a program, if this user has a manager that knows it.
     *
     * @param packages its packages' names, by manager
     */
    static Optional<Fix> toInstall(Map<String, String> packages, Predicate<String> isOnPath, boolean asRoot) {
        return Stream.of(values())
                .filter(manager -> isOnPath.test(manager.program))
                .filter(manager -> !manager.needsSudo(asRoot) || isOnPath.test("sudo"))
                .flatMap(
                        manager -> Stream.ofNullable(packages.get(manager.name().toLowerCase(Locale.ROOT)))
                                .map(names -> manager.install(names, asRoot)))
                .findFirst();
    }

    private Fix install(String names, boolean asRoot) {
        boolean sudo = needsSudo(asRoot);
        return Fix.of(
                words(sudo ? "sudo -n" : "", program, verb, withoutQuestions, names),
                words(sudo ? "sudo" : "", program, verb, names));
    }

    /** Homebrew refuses to run as root. */
    private boolean needsSudo(boolean asRoot) {
        return !asRoot && this != BREW;
    }

    private static List<String> words(String... parts) {
        return List.of(String.join(" ", parts).strip().split("\\s+"));
    }
}
