package air.host.permissions;

import air.host.json.Json;
import air.host.project.Wildcard;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Optional;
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
                command == null ? null : CommandPattern.of(command, userHome, widely),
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
            Rule rule,
            @Nullable CommandPattern command,
            @Nullable PathPattern path) {

        /** A program that Air does not know may or may not write what it is given, so a rule against that asks. */
        Optional<Answer> answer(Need need) {
            Answer answer = rule.answer();
            if (matches(need, need.kind().writes())) {
                return Optional.of(answer);
            }
            boolean mayBreak = need.kind() == Need.Kind.MENTION && rule.action() != Action.ALLOW && matches(need, true);
            return mayBreak
                    ? Optional.of(new Answer(
                            Action.ASK_USER,
                            answer.layer(),
                            "which a rule in " + rule.file() + " guards against writing"))
                    : Optional.empty();
        }

        /** Whether it allows just this, by name. */
        boolean names(Need need) {
            boolean exact = (command != null && command.names(need))
                    || (path != null && need.kind().isAboutPath() && path.names(need.path()));
            return exact
                    && rule.trusted()
                    && rule.action() == Action.ALLOW
                    && matches(need, need.kind().writes());
        }

        private boolean matches(Need need, boolean writes) {
            boolean isPath = need.kind().isAboutPath();
            return (path == null || (isPath && path.matches(need.path())))
                    && (rule.access() == null
                            || (isPath && writes == rule.access().equals("write")))
                    && (command == null || command.matches(need));
        }
    }
}
