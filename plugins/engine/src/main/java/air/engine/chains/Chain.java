package air.engine.chains;

import air.spi.tools.Role;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checked chain.
 *
 * @param role the mandate for its calls; null to keep the caller's
 */
public record Chain(String id, @Nullable Role role, List<Step> steps, JsonNode document) {

    /** The step that ends a run, wherever a step may be named. */
    public static final String END = "end";

    public static Chain from(JsonNode document) {
        JsonNode role = document.path("role");
        return new Chain(
                document.path("id").asText(),
                role.isTextual() ? roleOf(role) : null,
                document.path("steps").valueStream().map(Step::from).toList(),
                document);
    }

    static Role roleOf(JsonNode word) {
        return Role.valueOf(word.asText().toUpperCase(Locale.ROOT));
    }

    /** The template for what a completed run gives its caller; a missing node if there is none. */
    public JsonNode output() {
        return document.path("output");
    }

    public Step step(String id) {
        return steps.stream().filter(step -> step.id().equals(id)).findFirst().orElseThrow();
    }

    /** Where a step leads for a word of its outcome: by its first branch that fits, else to the step below it. */
    public String after(Step step, String outcome) {
        int next = steps.indexOf(step) + 1;
        return step.branches().stream()
                .filter(branch -> branch.fits(outcome))
                .map(Step.Branch::target)
                .findFirst()
                .orElse(next < steps.size() ? steps.get(next).id() : END);
    }

    /** Whether a branch takes that word, or a step follows in the file that this one was written in. */
    public boolean provides(Step step, String outcome) {
        int next = steps.indexOf(step) + 1;
        return step.branches().stream().anyMatch(branch -> branch.fits(outcome))
                || (next < steps.size() && steps.get(next).id().startsWith(Inclusion.prefixOf(step.id())));
    }

    /** The first words of all placeholders. Only these steps' outputs need to be kept. */
    public Set<String> namesInTemplates() {
        var names = new HashSet<String>();
        Templates.forEachName(document, "", (pointer, name) -> names.add(name));
        return names;
    }
}
