package air.host.permissions;

import air.host.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;

/**
 * One thing that a call would do, before it is judged.
 *
 * @param target the tool, the path without links, the command or the host
 * @param deed what it is, in words that follow "would"
 */
public record Need(Kind kind, String target, Origin origin, Category category, String deed) {

    public enum Kind {
        /** Calling the tool at all. */
        USE("tool"),
        /** Reading within Air's own process. */
        OPEN("path"),
        READ("path"),
        /** Naming a path to a program that may do anything with it. */
        MENTION("path"),
        WRITE("path"),
        /** Writing what a program builds. */
        OUTPUT("path"),
        /** Removing or changing all of a folder. */
        WIPE("path"),
        RUN("command"),
        /** A line whose effects cannot be told from its text. */
        RUN_UNCLEAR("command"),
        RUN_SENSITIVE("command"),
        RUN_FORBIDDEN("command"),
        CONTACT("network");

        private final String subject;

        Kind(String subject) {
            this.subject = subject;
        }

        /** As {@code permission.decision.recorded} calls it. */
        public String subject() {
            return subject;
        }

        public boolean isAboutPath() {
            return subject.equals("path");
        }

        boolean writes() {
            return this == WRITE || this == OUTPUT || this == WIPE;
        }
    }

    /** The program that would do it, and the line that this is part of. Both are empty for the tool itself. */
    public record Origin(List<String> command, String line) {
        static final Origin TOOL = new Origin(List.of(), "");
    }

    /** The columns of a profile's table. */
    public enum Category {
        READING,
        PROJECT_WRITE,
        READ_ONLY_COMMAND,
        TOOLCHAIN_COMMAND,
        OTHER
    }

    /** What a verdict or a grant is about. */
    public record Key(Kind kind, String target) {
        public static Key from(JsonNode json) {
            return new Key(
                    Json.constant(Kind.class, json.path("kind").asText()),
                    json.path("target").asText());
        }

        public ObjectNode toJson() {
            return Json.object().put("kind", Json.word(kind)).put("target", target);
        }
    }

    public Key key() {
        return new Key(kind, target);
    }

    public Path path() {
        return Path.of(target);
    }
}
