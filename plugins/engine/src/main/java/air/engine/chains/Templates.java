package air.engine.chains;

import air.spi.JsonBinding;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Fills placeholders such as {@code {{write.exit_code}}}. What is filled in is never looked at again. */
public record Templates(JsonNode values, JsonBinding json) {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{ *([a-z][\\w:-]*)((?:\\.[\\w-]+)*) *}}");

    /** An absent value is empty, and one that is no text is JSON. */
    public String text(String template) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> Matcher.quoteReplacement(textOf(found)));
    }

    /** A placeholder that is a whole value keeps that value's type, and drops its key if it is absent. */
    public JsonNode value(JsonNode template) {
        if (template.isTextual()) {
            Matcher whole = PLACEHOLDER.matcher(template.asText());
            return whole.matches() ? valueOf(whole) : TextNode.valueOf(text(template.asText()));
        }
        if (template instanceof ObjectNode fields) {
            ObjectNode filled = fields.objectNode();
            fields.forEachEntry((key, part) -> filled.set(key, value(part)));
            return filled.removeIf(JsonNode::isMissingNode);
        }
        return template instanceof ArrayNode items
                ? items.arrayNode()
                        .addAll(items.valueStream()
                                .map(this::value)
                                .filter(item -> !item.isMissingNode())
                                .toList())
                : template;
    }

    /** Within a shell line a value stays text, whichever quotes it stands in. Only one that is the whole line is code. */
    public String shellLine(String template) {
        if (PLACEHOLDER.matcher(template).matches()) {
            return text(template);
        }
        return PLACEHOLDER.matcher(template).replaceAll(found -> {
            String open = quoteOpenAfter(template.substring(0, found.start()));
            return Matcher.quoteReplacement(open + "'" + textOf(found).replace("'", "'\\''") + "'" + open);
        });
    }

    /** Whether a line has a placeholder where quoting cannot be relied on. */
    static boolean defeatsQuoting(String shellLine) {
        return PLACEHOLDER
                .matcher(shellLine)
                .results()
                .map(found -> shellLine.substring(0, found.start()))
                .anyMatch(before -> before.matches("(?s).*(<<|`|\\$\\(|\\$\\{|\\$'|\\(\\(|(^|\\s)#).*|.*[\\\\$]"));
    }

    static boolean mentions(String template, String name, String field) {
        return PLACEHOLDER
                .matcher(template)
                .results()
                .anyMatch(found -> found.group(1).equals(name) && found.group(2).equals("." + field));
    }

    /** Gives the first word of each placeholder, with the JSON pointer of its text. */
    static void forEachName(JsonNode node, String pointer, BiConsumer<String, String> visitor) {
        if (node.isTextual()) {
            PLACEHOLDER.matcher(node.asText()).results().forEach(found -> visitor.accept(pointer, found.group(1)));
        } else if (node.isArray()) {
            IntStream.range(0, node.size()).forEach(i -> forEachName(node.path(i), pointer + "/" + i, visitor));
        } else {
            node.forEachEntry((key, part) ->
                    forEachName(part, pointer + JsonPointer.empty().appendProperty(key), visitor));
        }
    }

    /** A copy in which each placeholder has another first word. */
    static JsonNode renaming(JsonNode node, UnaryOperator<String> rename) {
        if (node.isTextual()) {
            return TextNode.valueOf(PLACEHOLDER
                    .matcher(node.asText())
                    .replaceAll(found -> "{{" + rename.apply(found.group(1)) + "$2}}"));
        }
        if (node instanceof ObjectNode fields) {
            ObjectNode copy = fields.objectNode();
            fields.forEachEntry((key, part) -> copy.set(key, renaming(part, rename)));
            return copy;
        }
        return node instanceof ArrayNode items
                ? items.arrayNode()
                        .addAll(items.valueStream()
                                .map(item -> renaming(item, rename))
                                .toList())
                : node;
    }

    private JsonNode valueOf(MatchResult placeholder) {
        return values.path(placeholder.group(1)).at(placeholder.group(2).replace('.', '/'));
    }

    private String textOf(MatchResult placeholder) {
        JsonNode value = valueOf(placeholder);
        return value.isContainerNode() ? json.text(value) : value.asText("");
    }

    private static String quoteOpenAfter(String start) {
        String open = "";
        for (int i = 0; i < start.length(); i++) {
            String next = start.substring(i, i + 1);
            if (next.equals("\\") && !open.equals("'")) {
                i++;
            } else if (next.equals(open)) {
                open = "";
            } else if (open.isEmpty() && "'\"".contains(next)) {
                open = next;
            }
        }
        return open;
    }
}
