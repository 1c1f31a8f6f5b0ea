package air.host;

import air.host.approvals.Approver;
import air.host.permissions.Profile;
import air.host.project.Home;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a host takes from its surroundings.
 *
 * @param builtIns the distribution's folder of plugins
 * @param environment the user's variables, which programs inherit
 * @param options settings from the command line, each as {@code section.key=value}
 * @param profile the one that an option names; null for that of {@code permissions.yaml}
 * @param development whether an unknown namespaced event is published as ephemeral instead of being rejected
 * @param notices takes what the user should be told besides a result
 */
public record HostSettings(
        Path projectRoot,
        Home home,
        Path builtIns,
        Map<String, String> environment,
        Clock clock,
        List<String> options,
        @Nullable Profile profile,
        Approver approver,
        boolean development,
        Consumer<String> notices) {

    /** How to start another process with these settings. The start script lies beside the built-in plugins. */
    List<String> commandLine(String sessionId, Optional<Profile> chosen, String command) {
        var line = new ArrayList<>(List.of(
                builtIns.resolveSibling("bin/air").toAbsolutePath().toString(),
                "-C",
                projectRoot.toAbsolutePath().toString(),
                "--session",
                sessionId,
                "--json"));
        chosen.ifPresent(named -> line.addAll(List.of("--permissions", named.word())));
        options.forEach(option -> line.addAll(List.of("--set", option)));
        if (approver.presence() == Approver.Presence.CONSENTING) {
            line.add("--yes");
        }
        line.addAll(List.of(command.split(" ")));
        return line;
    }
}
