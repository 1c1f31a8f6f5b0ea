package air.memory.library;

import static java.util.Objects.requireNonNullElse;

import air.memory.text.Texts;
import air.spi.Document;
import air.spi.Surroundings;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code SKILL.md} in the Agent Skills format. Other keys of its front matter are ignored, {@code allowed-tools} too. */
public record SkillFile(String name, String description, String body) {
    public static final String NAME = "SKILL.md";

    private static final Pattern PARTS = Pattern.compile("(?s)(---[ \\t]*\\n.*?)\\n---[ \\t]*(?:\\n(.*))?");
    private static final Pattern SKILL_NAME = Pattern.compile("(?=.{1,64}$)[a-z0-9]+(-[a-z0-9]+)*");
    private static final int LONGEST_DESCRIPTION = 1024;

    /** The file is only named in errors. */
    public static SkillFile parse(Surroundings place, Path file, String text) {
        Matcher parts = PARTS.matcher(Texts.clean(text));
        if (!parts.matches()) {
            throw mistake(file + " must begin with a name and a description, in YAML between two lines of ---");
        }
        Document front = place.readDocument(file, parts.group(1));
        String name = front.json().path("name").asText("");
        String description = front.json().path("description").asText("").strip();
        if (!SKILL_NAME.matcher(name).matches()) {
            throw mistake(front.mistakeAt(
                            "/name", "it needs a name of up to 64 lower-case letters, digits and single hyphens")
                    .toString());
        }
        if (description.isEmpty() || description.codePointCount(0, description.length()) > LONGEST_DESCRIPTION) {
            throw mistake(front.mistakeAt("/description", "it needs a description of up to 1,024 characters")
                    .toString());
        }
        return new SkillFile(
                name,
                description.replaceAll("\\s+", " "),
                requireNonNullElse(parts.group(2), "").strip());
    }

    private static AirException mistake(String message) {
        return new AirException(ErrorKinds.CONFIGURATION, message);
    }
}
