package air.engine.chains;

import air.engine.api.Handler;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Function;

/**
 * A step that stands for another chain. It becomes a {@code noop} that gives the input, and then that chain's steps under
 * longer names, so a run knows only plain steps and resumes with the chain as it was.
 *
 * @param following where the included chain's end leads
 */
record Inclusion(JsonNode step, JsonNode included, String following) {
    static final String KEY = "include";

    /** A checked chain, with each included one in its place. */
    static JsonNode expand(JsonNode chain, Function<String, JsonNode> load) {
        JsonNode written = chain.path("steps");
        ObjectNode expanded = chain.deepCopy();
        ArrayNode steps = expanded.putArray("steps");
        for (int i = 0; i < written.size(); i++) {
            JsonNode step = written.path(i);
            if (step.has(KEY)) {
                String following = written.path(i + 1).path("id").asText(Chain.END);
                new Inclusion(step, load.apply(step.path(KEY).asText()), following).addTo(steps);
            } else {
                steps.add(step);
            }
        }
        return expanded;
    }

    /** How the ids of all steps from the same inclusion begin; empty for a step of the outermost chain. */
    static String prefixOf(String id) {
        return id.substring(0, id.lastIndexOf(':') + 1);
    }

    private void addTo(ArrayNode steps) {
        steps.add(
                step.<ObjectNode>deepCopy().put("handler", Handler.NOOP.word()).<ObjectNode>without(KEY));
        included.path("steps").forEach(own -> steps.add(renamed(own)));
    }

    private JsonNode renamed(JsonNode own) {
        var copy = (ObjectNode) Templates.renaming(own, this::nameInTemplate);
        rename(copy, "id");
        rename(copy.path("transition"), "on_failure");
        copy.at("/transition/branches").forEach(branch -> rename(branch, "goto"));
        if (included.has("role")) {
            copy.withArrayProperty("roles").add(included.path("role"));
        }
        return copy;
    }

    private void rename(JsonNode holder, String key) {
        if (holder instanceof ObjectNode fields && fields.has(key)) {
            String name = fields.path(key).asText();
            fields.put(key, name.equals(Chain.END) ? following : qualified(name));
        }
    }

    private String nameInTemplate(String name) {
        if (name.equals("input")) {
            return step.path("id").asText();
        }
        return ChainRules.GIVEN.contains(name) ? name : qualified(name);
    }

    /** Nobody can write such an id, so it is no other step's. */
    private String qualified(String name) {
        return step.path("id").asText() + ":" + name;
    }
}
