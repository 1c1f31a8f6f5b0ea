package air.host.permissions;

import static java.util.Objects.requireNonNullElse;

import air.host.json.Json;
import air.host.json.JsonSchema;
import air.host.json.Violation;
import air.host.manifests.SettingsFile;
import air.host.project.Disk;
import air.host.project.Glob;
import air.host.trust.Trust;
import air.spi.errors.AirException;
import air.spi.errors.ErrorKinds;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The user's standing answers: the {@code permissions.yaml} of the home and of the project.
 *
 * @param profile the one to use unless an option names another
 * @param ceiling the profile of a project that is not trusted, which only ever tightens
 */
public record Policy(Profile profile, @Nullable Profile ceiling, List<Rule> rules) {
    private static final String FILE = "permissions.yaml";

    public static Policy read(Trust trust, Consumer<String> notices) {
        Path own = trust.home().root().resolve(FILE);
        Path shared = trust.project().shared().resolve(FILE);
        Optional<Path> copy = Files.exists(shared) ? trust.copyOf(shared) : Optional.empty();
        JsonNode home = load(own, own);
        JsonNode project = load(copy.orElse(shared), shared);

        var rules = new ArrayList<>(Json.list(home.path("rules"), rule -> Rule.from(rule, own, true)));
        rules.addAll(Json.list(project.path("rules"), rule -> Rule.from(rule, shared, copy.isPresent())));
        Profile usual = profileOf(home).orElse(Profile.DEFAULT);
        Optional<Profile> wanted = profileOf(project);
        if (copy.isPresent()) {
            return new Policy(wanted.orElse(usual), null, rules);
        }
        if (wanted.filter(usual::isStricterThan).isPresent()
                || rules.stream().anyMatch(rule -> !rule.trusted() && rule.action() == Action.ALLOW)) {
            String state = trust.wasAccepted(shared)
                    ? "the project has changed since you trusted it"
                    : "the project is not trusted";
            notices.accept(state + ", so " + shared + " loosens nothing; see `air trust`");
        }
        return new Policy(
                usual, wanted.filter(profile -> profile.isStricterThan(usual)).orElse(null), rules);
    }

    /** Whether choosing a profile would allow more than these files do. */
    public boolean isLoosenedBy(Profile chosen) {
        return requireNonNullElse(ceiling, profile).isStricterThan(chosen);
    }

    private static Optional<Profile> profileOf(JsonNode file) {
        return Optional.ofNullable(Json.text(file, "profile")).map(Profile::named);
    }

    /** A file that cannot be read stops all calls, because passing over it would drop its denials. */
    private static JsonNode load(Path file, Path name) {
        JsonNode content = Disk.readDocument(file).orElseGet(Json::object);
        if (content.isMissingNode() || content.isNull()) {
            return Json.object();
        }
        if (content instanceof ObjectNode fields) {
            fields.removeNulls();
        }
        JsonSchema schema = JsonSchema.resource(Policy.class, "permissions.schema.json");
        List<Violation> violations = schema.check(content, "$");
        if (!violations.isEmpty()) {
            throw new SettingsFile(name, file).refusal("", schema, violations);
        }
        try {
            content.path("rules").findValuesAsText("path").forEach(Glob::of);
        } catch (AirException e) {
            throw new AirException(ErrorKinds.CONFIGURATION, name + ": " + e.getMessage(), e);
        }
        return content;
    }
}
