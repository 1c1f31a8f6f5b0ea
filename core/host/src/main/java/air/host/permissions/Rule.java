package air.host.permissions;

import air.host.json.Json;
import air.host.project.Wildcard;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code permissions.yaml}. It applies where all of its globs match.
 *
 * @param access {@code read} or {@code write}, if it is about only one of them
 * @param trusted whether it may loosen anything
 */
public record Rule(
        Action action,
        @Nullable String tool,
        @Nullable String command,
        @Nullable String path,
        @Nullable String access,
        @Nullable String reason,
        Path file,
        boolean trusted) {

    static Rule from(JsonNode json, Path file, boolean trusted) {
        return new Rule(
                Json.constant(Action.class, json.path("action").asText()),
                Json.text(json, "tool"),
                Json.text(json, "command"),
                Json.text(json, "path"),
                Json.text(json, "access"),
                Json.text(json, "reason"),
                file,
                trusted);
    }

    /** The rule for the calls of one tool in one tree; nothing if it is about other tools. */
    Optional<Bound> bind(String calledTool, Path workingRoot, Path userHome) {
        if (tool != null && !new Wildcard(tool).matches(calledTool)) {
            return Optional.empty();
        }
        boolean widely = action != Action.ALLOW;
        return Optional.of(new Bound(
                this,
                command == null ? List.of() : commandPatterns(command, widely),
                path == null ? null : PathPattern.of(path, workingRoot, userHome, widely)));
    }

    Answer answer() {
        String verb = action == Action.ALLOW ? "allows" : action == Action.DENY ? "denies" : "asks about";
        return new Answer(
                action,
                Answer.Layer.PROFILE,
                "which a rule in " + file + " " + verb + (reason == null ? "" : " (" + reason + ")"));
    }

    record Bound(
            Rule rule, List<Wildcard> command, @Nullable PathPattern path) {

        boolean matches(Need need) {
            boolean isPath = need.kind().isAboutPath();
            return (command.isEmpty() || matchesCommand(need.command()))
                    && (path == null || (isPath && path.matches(need.path())))
                    && (rule.access() == null
                            || (isPath && need.kind().writes() == rule.access().equals("write")));
        }

        /** Whether it allows just this, by name. */
        boolean names(Need need) {
            boolean exact = need.kind().isAboutPath()
                    ? path != null && path.names(need.path())
                    : String.join(" ", need.command()).equals(rule.command());
            return exact && rule.trusted() && rule.action() == Action.ALLOW && matches(need);
        }

        /** What restricts a program does so in whatever folder it lies. */
        private boolean matchesCommand(List<String> words) {
            String typed = String.join(" ", words);
            String bare = rule.action() == Action.ALLOW ? typed : typed.replaceFirst("^\\S*/", "");
            return !words.isEmpty()
                    && command.stream().anyMatch(pattern -> pattern.matches(typed) || pattern.matches(bare));
        }
    }

    /** {@code make *} matches plain {@code make} too. What restricts also matches with more arguments. */
    private static List<Wildcard> commandPatterns(String glob, boolean widely) {
        String words = glob.strip().replaceAll("\\s+", " ");
        String head = words.replaceFirst(" \\*$", "");
        return Stream.of(head, widely ? head + " *" : words).map(Wildcard::new).toList();
    }
}
