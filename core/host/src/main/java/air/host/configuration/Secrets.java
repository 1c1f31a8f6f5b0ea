package air.host.configuration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.regex.Pattern;

/** Hides the settings that often are credentials: a program's variables, a request's headers, a URL's user and query. */
final class Secrets {

    private static final List<String> HOLDERS = List.of("env", "headers");
    private static final Pattern REFERENCE = Pattern.compile("((Bearer|Basic) )?\\$\\{\\w+}");
    private static final Pattern USER_INFO = Pattern.compile("://[^/?#\\s]*@");
    private static final Pattern QUERY = Pattern.compile("(://[^?\\s]*\\?)\\S+");

    private Secrets() {}

    /** Changes a section, so that it can be shown. A value that only names a variable stays. */
    static ObjectNode maskIn(ObjectNode section) {
        for (String name : HOLDERS) {
            for (JsonNode holder : section.findValues(name)) {
                if (holder instanceof ObjectNode values) {
                    values.properties().stream()
                            .filter(entry -> !REFERENCE
                                    .matcher(entry.getValue().asText())
                                    .matches())
                            .forEach(entry -> entry.setValue(values.textNode("[hidden]")));
                }
            }
        }
        maskUrlsIn(section);
        return section;
    }

    private static JsonNode maskUrlsIn(JsonNode value) {
        if (value instanceof ObjectNode fields) {
            fields.properties().forEach(field -> field.setValue(maskUrlsIn(field.getValue())));
        } else if (value instanceof ArrayNode items) {
            for (int i = 0; i < items.size(); i++) {
                items.set(i, maskUrlsIn(items.path(i)));
            }
        } else if (value.isTextual()) {
            String anonymous = USER_INFO.matcher(value.asText()).replaceAll("://[hidden]@");
            return TextNode.valueOf(QUERY.matcher(anonymous).replaceAll("$1[hidden]"));
        }
        return value;
    }
}
