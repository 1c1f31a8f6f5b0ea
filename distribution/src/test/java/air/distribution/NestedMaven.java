package air.distribution;

import static java.util.stream.Collectors.joining;

import air.host.project.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The {@code mvn} of a test's user. It reaches other repositories as the build that runs the tests does, and shares that
 * build's cache, all but {@code dev.air}: it can neither find Air's artifacts there nor leave any.
 */
final class NestedMaven {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{env\\.(\\w+)}");
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private NestedMaven() {}

    /** Writes the program {@code mvn} into a folder, and gives the user the variables that it needs. */
    static void install(Path programs, Path cache, Air user) {
        var command = new ArrayList<>(List.of(outer("maven"), "--batch-mode", "-Dmaven.repo.local=" + cache));
        addSettings("--settings", outer("userSettings"), command, user);
        addSettings("--global-settings", outer("globalSettings"), command, user);
        if (outer("mode").equals("offline=true")) {
            command.add("--offline");
        }
        user.with("MAVEN_OPTS", QUICK_START + " " + System.getenv().getOrDefault("MAVEN_OPTS", ""));
        try {
            Path outerCache = Path.of(outer("repository"));
            linkAllBut("dev", outerCache, cache);
            linkAllBut("air", outerCache.resolve("dev"), cache.resolve("dev"));
            String words = command.stream()
                    .map(word -> "'" + word.replace("'", "'\\''") + "'")
                    .collect(joining(" "));
            Path program = Files.writeString(programs.resolve("mvn"), "#!/bin/sh\nexec " + words + " \"$@\"\n");
            Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        } catch (IOException e) {
            throw Disk.failure("set up Maven", e);
        }
    }

    private static void addSettings(String option, String file, List<String> command, Air user) {
        Disk.read(Path.of(file)).ifPresent(settings -> {
            command.addAll(List.of(option, file));
            VARIABLE.matcher(settings.replaceAll("(?s)<!--.*?-->", ""))
                    .results()
                    .map(found -> found.group(1))
                    .filter(name -> System.getenv(name) != null
                            && !List.of("HOME", "PATH").contains(name))
                    .forEach(name -> user.with(name, System.getenv(name)));
        });
    }

    private static void linkAllBut(String name, Path from, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path entry : Disk.list(from)) {
            if (!entry.endsWith(name)) {
                Files.createSymbolicLink(folder.resolve(entry.getFileName()), entry);
            }
        }
    }

    private static String outer(String name) {
        return System.getProperty("outer." + name);
    }
}
