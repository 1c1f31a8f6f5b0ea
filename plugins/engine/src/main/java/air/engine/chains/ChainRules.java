package air.engine.chains;

import static java.util.Objects.requireNonNull;

import air.engine.api.Handler;
import air.spi.Document;
import air.spi.JsonBinding;
import air.spi.Mistake;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds every mistake of a chain, before any of it runs. */
final class ChainRules {

    /** What templates know besides the steps' outputs. */
    static final List<String> GIVEN = List.of("input", "error", "run");

    private static final Map<Handler, List<String>> OWN_KEYS = Map.of(
            Handler.CHAT_COMPLETION,
            List.of("model", "system", "context", "prompt", "tools"),
            Handler.ROUTE,
            List.of("prompt", "model", "system", "context"),
            Handler.TOOLS,
            List.of("tool", "input", "allow_failed_result"),
            Handler.NOOP,
            List.of("input"),
            Handler.RAISE_ERROR,
            List.of("message"));

    private static final List<String> INCLUSION_KEYS = List.of("id", Inclusion.KEY, "input", "description");

    private final Document document;
    private final Map<String, JsonNode> tools;
    private final List<String> ids;
    private final List<Mistake> mistakes = new ArrayList<>();

    private ChainRules(Document document, Map<String, JsonNode> tools) {
        this.document = document;
        this.tools = tools;
        this.ids = document.json()
                .path("steps")
                .valueStream()
                .map(step -> step.path("id").asText())
                .toList();
    }

    /** Takes the input schemas of what a {@code tools} step may call, by name, and the names that a step may include. */
    static List<Mistake> check(Document document, Map<String, JsonNode> tools, List<String> chains, JsonBinding json) {
        var rules = new ChainRules(document, tools);
        rules.mistakes.addAll(document.check(rules.schema(chains, json)));
        IntStream.range(0, document.json().path("steps").isArray() ? rules.ids.size() : 0)
                .forEach(rules::checkStep);
        rules.checkNames(document.json().path("output"), "/output");
        return rules.mistakes;
    }

    /** With the names as choices of the schema, a misspelt one gets a suggestion. */
    private JsonNode schema(List<String> chains, JsonBinding json) {
        ObjectNode schema;
        try (InputStream in = requireNonNull(ChainRules.class.getResourceAsStream("chain.schema.json"))) {
            schema = (ObjectNode) json.parse(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var targets = new LinkedHashSet<>(ids);
        targets.add(Chain.END);
        targets.forEach(schema.withObject("/definitions/target").putArray("enum")::add);
        new TreeSet<>(tools.keySet())
                .forEach(schema.withObject("/definitions/tool").putArray("enum")::add);
        new TreeSet<>(chains).forEach(schema.withObject("/definitions/chain").putArray("enum")::add);
        return schema;
    }

    private void checkStep(int index) {
        String at = "/steps/" + index;
        JsonNode step = document.json().at(at);
        String id = ids.get(index);
        require(id.isEmpty() || ids.indexOf(id) == index, at + "/id", "the step " + id + " stands twice");
        require(!GIVEN.contains(id) && !id.equals(Chain.END), at + "/id", "a step cannot be named " + id);
        checkNames(step, at);
        checkInput(at, step);
        require(
                !step.path("tool").asText().equals("shell.run")
                        || !Templates.defeatsQuoting(step.at("/input/command").asText()),
                at + "/input/command",
                "a placeholder cannot be quoted safely after a substitution, a comment or a here-document; set a variable"
                        + " at the start of the line, as in name={{input.name}}");
        if (step.has(Inclusion.KEY)) {
            step.forEachEntry((key, value) ->
                    require(INCLUSION_KEYS.contains(key), at + "/" + key, "a step with include takes no " + key));
        } else {
            require(!step.isObject() || step.has("handler"), at, "a step needs the key handler, or include");
            Handler.named(step.path("handler").asText()).ifPresent(handler -> checkKeys(at, step, handler));
        }
    }

    /** Only the keys: the values may be templates, and so may the whole input. */
    private void checkInput(String at, JsonNode step) {
        String tool = step.path("tool").asText();
        JsonNode schema = tools.get(tool);
        JsonNode input = step.path("input");
        if (schema == null || input.isTextual()) {
            return;
        }
        JsonNode properties = schema.path("properties");
        if (schema.path("additionalProperties").equals(BooleanNode.FALSE) && !schema.has("patternProperties")) {
            List<String> known =
                    properties.propertyStream().map(Map.Entry::getKey).toList();
            input.forEachEntry((key, value) -> require(
                    known.contains(key),
                    at + "/input" + JsonPointer.empty().appendProperty(key),
                    tool + " takes no input " + key + (known.isEmpty() ? "" : ", only " + String.join(", ", known))));
        }
        schema.path("required")
                .valueStream()
                .map(JsonNode::asText)
                .forEach(key -> require(
                        input.has(key) || properties.path(key).has("default"), at, tool + " needs the input " + key));
    }

    private void checkNames(JsonNode templates, String at) {
        Templates.forEachName(
                templates,
                at,
                (pointer, name) -> require(
                        GIVEN.contains(name) || ids.contains(name),
                        pointer,
                        "{{" + name + "}} is no step, nor one of " + String.join(", ", GIVEN)));
    }

    private void checkKeys(String at, JsonNode step, Handler handler) {
        List<String> own = OWN_KEYS.getOrDefault(handler, List.of());
        OWN_KEYS.values().stream()
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .forEach(key -> require(
                        !step.has(key) || own.contains(key),
                        at + "/" + key,
                        "the handler " + handler.word() + " takes no " + key));
        if (handler != Handler.CHAT_COMPLETION && handler != Handler.NOOP && !own.isEmpty()) {
            require(step.has(own.get(0)), at, "the handler " + handler.word() + " needs the key " + own.get(0));
        }
        JsonNode branches = step.at("/transition/branches");
        if (handler == Handler.ROUTE) {
            require(
                    branches.findValue("when") != null,
                    at,
                    "a route needs branches with `when`, for the model to choose from");
        } else if (!step.path("transition").has("by")) {
            for (int i = 0; i < branches.size(); i++) {
                JsonNode when = branches.path(i).path("when");
                require(
                        when.isMissingNode() || Outcomes.of(handler).contains(when.asText()),
                        at + "/transition/branches/" + i + "/when",
                        "the handler %s never ends with %s, only with %s"
                                .formatted(handler.word(), when.asText(), Outcomes.of(handler)));
            }
        }
    }

    private void require(boolean holds, String pointer, String mistake) {
        if (!holds) {
            mistakes.add(document.mistakeAt(pointer, mistake));
        }
    }
}
