package air.host.manifests;

import air.host.json.Json;
import air.spi.capabilities.Program;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/**
 * A program that a capability needs.
 *
 * @param packages its package's name for each package manager
 */
public record ProgramDeclaration(String name, boolean optional, Risk risk, Map<Installer, String> packages)
        implements Program {

    /** What running it may do, as the manifest's author vouches. */
    public enum Risk {
        READ_ONLY,
        TOOLCHAIN,
        OTHER
    }

    /** The package managers that a manifest can name. */
    public enum Installer {
        APT("/usr/bin/apt-get", "sudo apt-get install"),
        DNF("/usr/bin/dnf", "sudo dnf install"),
        PACMAN("/usr/bin/pacman", "sudo pacman -S"),
        APK("/sbin/apk", "sudo apk add"),
        BREW("/opt/homebrew/bin/brew", "brew install");

        private final String program;
        private final String command;

        Installer(String program, String command) {
            this.program = program;
            this.command = command;
        }
    }

    static ProgramDeclaration from(JsonNode json) {
        var packages = new EnumMap<Installer, String>(Installer.class);
        json.path("install")
                .forEachEntry(
                        (installer, name) -> packages.put(Json.constant(Installer.class, installer), name.asText()));
        return new ProgramDeclaration(
                json.path("name").asText(),
                json.path("optional").asBoolean(),
                Json.constant(Risk.class, json.path("risk").asText("other")),
                Collections.unmodifiableMap(packages));
    }

    @Override
    public Optional<String> installCommand() {
        return packages.keySet().stream()
                .min(Comparator.comparing(installer -> !Files.exists(Path.of(installer.program))))
                .map(installer -> installer.command + " " + packages.get(installer));
    }
}
